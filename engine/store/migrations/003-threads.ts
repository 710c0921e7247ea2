export const threads = ``;
