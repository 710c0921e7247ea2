export const blobs = `
CREATE TABLE blobs (hash TEXT PRIMARY KEY, content BLOB NOT NULL);
`;
