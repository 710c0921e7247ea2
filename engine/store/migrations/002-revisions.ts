export const revisions = ``;
