export const conflicts = ``;
