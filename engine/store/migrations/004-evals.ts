export const evals = ``;
