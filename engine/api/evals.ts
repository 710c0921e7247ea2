import { os } from './base.ts';

export default os.evals.router({} as never);
