export const evalsContract = {};
