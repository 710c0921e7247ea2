import { StudioError } from '#shared/errors.ts';
import { os } from './base.ts';

function unavailable(): never {
  throw new StudioError('unavailable', 'Conflict checking is not built yet.');
}

export default os.conflicts.router({
  findings: os.conflicts.findings.handler(unavailable),
  preview: os.conflicts.preview.handler(unavailable),
  dismiss: os.conflicts.dismiss.handler(unavailable),
  restore: os.conflicts.restore.handler(unavailable),
  suggestRewrite: os.conflicts.suggestRewrite.handler(unavailable),
  deepEstimate: os.conflicts.deepEstimate.handler(unavailable),
  deepStart: os.conflicts.deepStart.handler(unavailable),
  deepCancel: os.conflicts.deepCancel.handler(unavailable),
  deepStatus: os.conflicts.deepStatus.handler(unavailable),
});
