import { os } from './base.ts';

export default os.tools.router({});
