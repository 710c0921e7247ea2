import { os } from './base.ts';

export default os.conflicts.router({});
