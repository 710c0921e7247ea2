import { os } from './base.ts';

export default os.exchange.router({});
