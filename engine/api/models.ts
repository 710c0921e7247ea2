import { os } from './base.ts';

export default os.models.router({});
