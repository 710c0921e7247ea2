import { otlpTarget, setOtlpTarget } from '../sharing/otlp-target.ts';
import { passageInContext } from '../sharing/passage.ts';
import { os } from './base.ts';

export default os.sharing.router({
  otlpTarget: os.sharing.otlpTarget.handler(({ context }) => otlpTarget(context.host)),
  setOtlpTarget: os.sharing.setOtlpTarget.handler(({ context, input }) => setOtlpTarget(context.host, input)),
  passage: os.sharing.passage.handler(({ context, input }) => passageInContext(context.studio, input)),
});
