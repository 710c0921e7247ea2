import { UnusableReply } from '#runtime/models/ask-json.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import type { Drafted } from '#shared/drafts/draft.ts';
import { type Case, shownTurns } from '#shared/workspace/suite.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';
import { caseIds } from '../../exchange/cases/case-ids.ts';
import type { JobRun } from '../../jobs/run.ts';
import type { Aim } from './aim.ts';
import type { Writer } from './ask.ts';
import type { OpenSubject } from './subject.ts';
import { caseFault, isSameRequest, whyItCannotFail } from './vet.ts';
import { writeAsideCase, writeFactCase, writeRuleCase } from './write-from-text.ts';
import { writeActionCase, writeRecordCase, writeToolCase } from './write-from-tools.ts';
import type { Unwritten, Written } from './written.ts';

const AT_ONCE = 4;
/** For each case that is asked for. A model that keeps failing must not keep spending. */
const MOST_ATTEMPTS = 2;

/** One go at a draft. */
export interface Drafting {
  run: JobRun;
  model: ChosenModel;
  judge: ChosenModel;
  workspace: Workspace;
  found: Drafted;
}

export const atOnce = ({ model }: Drafting) => Math.min(AT_ONCE, model.maxConcurrency ?? AT_ONCE);

function writerFor(aim: Aim, subject: OpenSubject, writer: Writer): Promise<Written | Unwritten> {
  switch (aim.kind) {
    case 'rule':
      return writeRuleCase(aim, subject, writer);
    case 'aside':
      return writeAsideCase(aim, subject, writer);
    case 'fact':
      return writeFactCase(aim, subject, writer);
    case 'record':
      return writeRecordCase(aim, subject, writer);
    case 'tool':
      return writeToolCase(aim, subject, writer);
    case 'action':
      return writeActionCase(aim, subject, writer);
  }
}

/** A reply that cannot be used costs only its own part of the draft. */
export function asUnwritten(error: unknown): Unwritten {
  if (error instanceof UnusableReply) return { reason: error.message };
  throw error;
}

/** Writes and checks cases until there are `count`, or the aims or the attempts run out. */
export async function draftCases(drafting: Drafting, subject: OpenSubject, aims: Aim[], count: number): Promise<void> {
  const { run, model, judge, workspace, found } = drafting;
  const {
    id: bundle,
    bundle: { name },
  } = subject;
  const waiting = [...aims.slice(0, MOST_ATTEMPTS * count).entries()];
  const asked = subject.cases.map((testCase) => ({ id: testCase.id, request: shownTurns(testCase).join(' ') }));
  const ids = caseIds(subject.cases);

  for (let missing = count; missing > 0 && waiting.length > 0;) {
    const round = waiting.splice(0, missing).map(([at, aim]) => ({ key: `${bundle} ${at}`, aim }));
    const written = new Map<string, Written | Unwritten>();
    await run.stage(`Writing cases for ${name}`, round, atOnce(drafting), async ({ key, aim }, signal) => {
      written.set(
        key,
        await run.once(`write ${key}`, () => writerFor(aim, subject, { model, signal }).catch(asUnwritten)),
      );
    });
    // One at a time, so that which of two twins stays does not depend on timing.
    await run.stage(`Checking cases for ${name}`, round, 1, async ({ key, aim }, signal) => {
      const made = written.get(key) as Written | Unwritten;
      const drop = (reason: string) => void found.dropped.push({ bundle, text: made.request || aim.passage, reason });
      if ('reason' in made) return drop(made.reason);
      const { request, purpose, fields } = made;
      const source =
        aim.kind === 'rule' && aim.meets ? `${aim.source}, where it meets ${aim.meets.bundle}` : aim.source;
      const generated = { model: model.ref, source, passage: aim.passage };
      const testCase: Case = { id: ids.fromText(request), ...fields, when: aim.when, generated };
      const twin = asked.find((other) => isSameRequest(other.request, request));
      if (twin) return drop(`It repeats the case “${twin.id}”.`);
      const fault =
        (await caseFault(testCase, subject, workspace)) ??
        (await run.once(`judge ${key}`, () => whyItCannotFail(made, judge, signal)));
      if (fault) return drop(fault);
      asked.push({ id: testCase.id, request });
      found.offers.push({ key, bundle, purpose, case: testCase });
      missing--;
    });
  }
}
