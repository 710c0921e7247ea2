import { service } from '#runtime/base/scope.ts';
import { chooseModel } from '#runtime/models/choose.ts';
import { StudioError } from '#shared/errors.ts';
import type { Onboarding, Outcome } from '#shared/exchange/onboarding.ts';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import type { Edit } from '#shared/workspace/edits.ts';
import { freshId } from '#shared/workspace/ids.ts';
import { takenIds } from '#shared/workspace/object-kinds.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { Case } from '#shared/workspace/suite.ts';
import { isPrivateFile } from '../../exchange/bundles/bundle-files.ts';
import { caseIds } from '../../exchange/cases/case-ids.ts';
import type { Studio } from '../../studio/studio.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { OnboardingJob } from './job.ts';
import { DOCUMENTS_FOLDER, sourceBundle } from './source.ts';

/** Failed cases are kept too: a suite of passes alone would flatter the source. */
function casesOf({ candidates, model }: Onboarding): Case[] {
  const ids = caseIds([]);
  return candidates
    .filter(({ outcome }) => outcome === 'passed' || outcome === 'failed')
    .map(({ question, answer, document, passage, outcome, wasRetrieved }) => {
      const source = `${DOCUMENTS_FOLDER}/${document}`;
      // An answer that was right from another document must pass in later runs too.
      const expect = outcome === 'passed' && !wasRetrieved ? [{ answer }] : [{ retrieves: source }, { answer }];
      return { id: ids.fromText(question), input: question, expect, generated: { model, source, passage } };
    });
}

/** The one source that is being tested. The workspace is untouched until it is accepted. */
export const onboardingOf = service((studio: Studio) => {
  const workspace = workspaceOf(studio);
  let job: OnboardingJob | undefined;
  studio.onClose(() => job?.cancel());

  function finished(): OnboardingJob {
    if (job?.state.status === 'done') return job;
    throw new StudioError('refused', 'No source has finished its test.');
  }

  /** The change is made before any waiting, so that a second call finds this job and stops it. */
  async function replaceJob(next?: OnboardingJob): Promise<void> {
    const previous = job;
    job = next;
    next?.run();
    studio.host.changed('exchange');
    await previous?.cancel();
  }

  return {
    discard: () => replaceJob(),
    state: () => structuredClone(job?.state ?? null),
    cancel: async () => job?.cancel(),
    resume: () => job?.run(),

    async start(input: { name: string; model: string; questions: number; files: Map<string, Buffer> }): Promise<void> {
      const model = await chooseModel(studio.host, input.model);
      if (model.isDryRun) {
        throw new StudioError(
          'refused',
          'Dry run cannot write questions or tell what a model knows. Connect a real model in Settings.',
        );
      }
      const judge = await chooseModel(studio.host, (await workspace.load()).judge ?? DEFAULT_MODEL).catch(() => model);
      const files = new Map([...input.files].filter(([path]) => !isPrivateFile(path)));
      await replaceJob(new OnboardingJob(studio, { ...input, files, model, judge: judge.isDryRun ? model : judge }));
    },

    review(index: number, outcome: Outcome): void {
      const candidate = job?.state.candidates[index];
      if (!candidate || !(candidate.outcome === 'unclear' || candidate.reviewed)) {
        throw new StudioError('refused', 'Only an unclear case can be reviewed.');
      }
      Object.assign(candidate, { outcome, reviewed: true });
      studio.host.changed('exchange');
    },

    async accept(): Promise<{ bundle: string; cases: number }> {
      const { state, files } = finished();
      const id = freshId(state.name, takenIds(await workspace.load(), 'bundle'));
      const cases = casesOf(state);
      const documents = [...files].map(([path, bytes]): Edit => ({
        op: 'write-file',
        path: `${paths.bundleFolder(id)}/${DOCUMENTS_FOLDER}/${path}`,
        content: { base64: bytes.toString('base64') },
      }));
      const fields = { ...sourceBundle(id, state.name), cases };
      await workspace.edit(`Add the source ${state.name}`, [
        { op: 'create', target: { kind: 'bundle', id }, fields },
        ...documents,
      ]);
      await replaceJob();
      return { bundle: id, cases: cases.length };
    },
  };
});
