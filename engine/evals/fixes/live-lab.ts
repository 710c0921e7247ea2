import { Scope } from '#runtime/base/scope.ts';
import type { Attempt, Rewording } from '#shared/evals/search.ts';
import { AGENT_SUITE_ID, SYSTEM_ID } from '#shared/workspace/ids.ts';
import type { JobRun } from '../../jobs/run.ts';
import type { Studio } from '../../studio/studio.ts';
import { planChanges } from '../blame/fix.ts';
import { authoredText } from '../blame/parts.ts';
import { trialDetail } from '../cases.ts';
import { type Laboratory, type TrialSpec, type Variant, WHOLE } from '../plans/trials.ts';
import type { Rig } from '../run/rig.ts';
import { trialsOf } from '../store/trials.ts';
import type { SearchLab, Wish } from './lab.ts';
import { propose } from './propose.ts';
import { editedVariant, readVariant, type SearchTask, withTextsFrom } from './task.ts';

const SHOWN_FAILURES = 3;

export interface Workplace {
  studio: Studio;
  job: JobRun;
  rig: Rig;
}

/** A job's laboratory, which can also run edits of the text and have a model write them. */
export function liveLab(task: SearchTask, lab: Laboratory, { studio, job, rig }: Workplace): SearchLab {
  const { agent, bundle, design } = task;
  const edits = new Map<Variant, Rewording>();
  const tried: string[] = [];
  const sourceWith = (edit?: Rewording) => planChanges(task.source, agent, bundle, edit?.changes ?? []).source;

  /** Each edit loads its own tools, which are kept only for the stage. */
  async function run(stage: string, specs: TrialSpec[]): Promise<void> {
    const lifetime = new Scope();
    try {
      for (const variant of new Set(specs.flatMap((spec) => (lab.log.find(spec) ? [] : spec.variant)))) {
        const edit = edits.get(variant);
        const frozen = rig.spec.subjects[readVariant(variant).subject]?.snapshot;
        if (!edit || !frozen) continue;
        await rig.lend(
          studio,
          variant,
          { ...frozen, config: withTextsFrom(sourceWith(edit), frozen.config) },
          lifetime,
        );
      }
      await lab.run(stage, specs);
    } finally {
      await lifetime.close();
    }
  }

  async function write(wish: Wish): Promise<Attempt> {
    const trials = trialsOf(studio).on(job.id, design.target.id, wish.base ? editedVariant(wish.base) : WHOLE);
    const failed = wish.cases.flatMap((at) => trials.find((each) => each.case === at && each.outcome === 'fail') ?? []);
    const brief = {
      topic: rig.spec.names[bundle === SYSTEM_ID ? AGENT_SUITE_ID : bundle] ?? bundle,
      text: authoredText(sourceWith(wish.base), agent, bundle)?.text ?? '',
      failures: failed.slice(0, SHOWN_FAILURES).map(({ id }) => trialDetail(studio, id)),
      tried: tried.slice(-SHOWN_FAILURES),
      cases: rig.spec.suites.find(({ id }) => id === design.target.id)?.cases ?? [],
    };
    const written = Promise.withResolvers<Attempt>();
    await job.stage('Writing an edit', [wish], 1, async (_, signal) =>
      written.resolve(await propose(rig.settingOf(WHOLE).model, wish, brief, signal)),
    );
    return written.promise;
  }

  return {
    log: lab.log,
    run,
    once: (key, work) => job.once(key, work),
    variantOf(edit, subject) {
      const variant = editedVariant(edit, subject);
      edits.set(variant, edit);
      return variant;
    },
    async propose(wish) {
      const attempt = await job.once(`proposal ${wish.key}`, () => write(wish));
      tried.push(...attempt.changes.slice(-1).map(({ replacement }) => replacement));
      return attempt;
    },
  };
}
