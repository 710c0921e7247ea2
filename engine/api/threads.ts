import { os } from './base.ts';

export default os.threads.router({});
