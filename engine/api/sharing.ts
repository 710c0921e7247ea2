import { otlpTarget, setOtlpTarget } from '../exchange/sharing/otlp-target.ts';
import { passageInContext } from '../exchange/sharing/passage.ts';
import { os } from './base.ts';

const exporter = () => import('../exchange/sharing/export.ts');

export default os.sharing.router({
  describe: os.sharing.describe.handler(async ({ context, input }) => {
    const { text, ...file } = await (await exporter()).exportShared(context.studio, input);
    return { ...file, bytes: Buffer.byteLength(text) };
  }),
  file: os.sharing.file.handler(async ({ context, input }) => (await exporter()).exportShared(context.studio, input)),
  otlpTarget: os.sharing.otlpTarget.handler(({ context }) => otlpTarget(context.host)),
  setOtlpTarget: os.sharing.setOtlpTarget.handler(({ context, input }) => setOtlpTarget(context.host, input)),
  sendOtlp: os.sharing.sendOtlp.handler(async ({ context, input }) =>
    (await exporter()).sendOtlp(context.studio, input),
  ),
  passage: os.sharing.passage.handler(({ context, input }) => passageInContext(context.studio, input)),
});
