import { os } from './base.ts';

export default os.sharing.router({});
