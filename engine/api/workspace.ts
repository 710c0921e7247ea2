import { os } from './base.ts';

export default os.workspace.router({});
