import { checkSoFar, checkWorkspace, previewBundles } from '../check/check.ts';
import { asYouWriteState, setAsYouWrite } from '../conflicts/deep/as-you-write-settings.ts';
import { deepStatus } from '../conflicts/deep/status.ts';
import { dismissalsOf } from '../conflicts/dismissals.ts';
import { os } from './base.ts';

const rewrites = () => import('../conflicts/deep/rewrite.ts');
const deepChecks = () => import('../conflicts/deep/job.ts');
const proofs = () => import('../conflicts/deep/proof.ts');

export default os.conflicts.router({
  findings: os.conflicts.findings.handler(({ context, input, signal }) =>
    checkWorkspace(context.studio, input.drafts, signal),
  ),
  findingsSoFar: os.conflicts.findingsSoFar.handler(({ context, input, signal }) =>
    checkSoFar(context.studio, input.drafts, signal),
  ),
  preview: os.conflicts.preview.handler(({ context, input, signal }) =>
    previewBundles(context.studio, input.agent, input.bundles, signal),
  ),
  dismiss: os.conflicts.dismiss.handler(({ context, input }) =>
    dismissalsOf(context.studio).dismiss(input.findings, input.reason),
  ),
  restore: os.conflicts.restore.handler(({ context, input }) => dismissalsOf(context.studio).restore(input.id)),
  estimateRewrite: os.conflicts.estimateRewrite.handler(async ({ context, input }) =>
    (await rewrites()).estimateRewrite(context.studio, input),
  ),
  suggestRewrite: os.conflicts.suggestRewrite.handler(async ({ context, input, signal }) =>
    (await rewrites()).suggestRewrite(context.studio, input, signal),
  ),
  deepEstimate: os.conflicts.deepEstimate.handler(async ({ context, input }) =>
    (await deepChecks()).estimateDeepCheck(context.studio, input),
  ),
  deepStart: os.conflicts.deepStart.handler(async ({ context, input }) => {
    await (await deepChecks()).startDeepCheck(context.studio, input);
  }),
  asYouWrite: os.conflicts.asYouWrite.handler(({ context }) => asYouWriteState(context.studio.host)),
  setAsYouWrite: os.conflicts.setAsYouWrite.handler(async ({ context: { studio }, input }) => {
    if (input) await (await import('../conflicts/deep/as-you-write.ts')).chooseReviewer(studio.host, input);
    setAsYouWrite(studio.host, input);
  }),
  reviewEdit: os.conflicts.reviewEdit.handler(async ({ context, input }) =>
    (await import('../conflicts/deep/as-you-write.ts')).editReviewer(context.studio)(input),
  ),
  estimateProof: os.conflicts.estimateProof.handler(async ({ context, input }) =>
    (await proofs()).estimateProof(context.studio, input),
  ),
  startProof: os.conflicts.startProof.handler(async ({ context, input }) => {
    await (await proofs()).startProof(context.studio, input);
  }),
  proof: os.conflicts.proof.handler(async ({ context, input }) => (await proofs()).latestProof(context.studio, input)),
  deepStatus: os.conflicts.deepStatus.handler(({ context }) => deepStatus(context.studio)),
});
