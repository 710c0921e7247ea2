export const threadsContract = {};
