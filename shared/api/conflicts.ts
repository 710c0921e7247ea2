export const conflictsContract = {};
