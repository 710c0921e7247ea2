import { checkWorkspace, previewBundles } from '../check/check.ts';
import { deepChecksOf } from '../conflicts/deep/deep-checks.ts';
import { dismissalsOf } from '../conflicts/dismissals.ts';
import { os } from './base.ts';

export default os.conflicts.router({
  findings: os.conflicts.findings.handler(({ context, input, signal }) =>
    checkWorkspace(context.studio, input.drafts, signal),
  ),
  preview: os.conflicts.preview.handler(({ context, input, signal }) =>
    previewBundles(context.studio, input.agent, input.bundles, signal),
  ),
  dismiss: os.conflicts.dismiss.handler(({ context, input }) =>
    dismissalsOf(context.studio).dismiss(input.finding, input.reason),
  ),
  restore: os.conflicts.restore.handler(({ context, input }) => dismissalsOf(context.studio).restore(input.id)),
  suggestRewrite: os.conflicts.suggestRewrite.handler(async ({ context, input, signal }) => {
    const { suggestRewrite } = await import('../conflicts/deep/rewrite.ts');
    return suggestRewrite(context.studio, input, signal);
  }),
  deepEstimate: os.conflicts.deepEstimate.handler(({ context, input }) => deepChecksOf(context.studio).estimate(input)),
  deepStart: os.conflicts.deepStart.handler(async ({ context, input }) => {
    await deepChecksOf(context.studio).start(input);
  }),
  deepCancel: os.conflicts.deepCancel.handler(({ context }) => deepChecksOf(context.studio).cancel()),
  deepStatus: os.conflicts.deepStatus.handler(({ context }) => deepChecksOf(context.studio).status()),
});
