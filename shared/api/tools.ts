export const toolsContract = {};
