export const packing = `
-- Texts that others are stored as differences from. See packing.ts.
CREATE TABLE dictionaries (id TEXT PRIMARY KEY, content BLOB NOT NULL);
ALTER TABLE blobs ADD COLUMN packed INTEGER NOT NULL DEFAULT 0;
`;
