export const sharingContract = {};
