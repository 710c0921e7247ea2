import { estimateTokens } from '#runtime/formats/token-estimate.ts';
import type { CheckedSuite, SearchResult } from '#shared/evals/search.ts';
import { formatPercent, listAll, listSome, plural } from '#shared/format.ts';
import { AGENT_SUITE_ID } from '#shared/workspace/ids.ts';
import { planChanges } from '../blame/fix.ts';
import { authoredText } from '../blame/parts.ts';
import type { JobSpec, Results } from '../store/job-types.ts';
import { LEAST_TO_CONFIRM } from './confirm.ts';
import type { Findings, Reading } from './lab.ts';
import { type SearchTask, textPrint } from './task.ts';

type Ending = NonNullable<Findings['ending']>;

const UNEXERCISED = 'A sentence can matter in a way that no case asks for. Read each one before it goes.';
const OPEN = 'Trials with no result could change the outcome. Retry them.';

function checkedSuite({ suites, subjects, names }: JobSpec, { suite, broken, ...figures }: Reading): CheckedSuite {
  const frozen = suites.find(({ id }) => id === suite.id);
  return {
    ...figures,
    agent: subjects[suite.subject]?.snapshot.config.agent ?? '',
    suite: frozen?.of?.suite ?? suite.id,
    name: names[suite.id] ?? suite.id,
    threshold: suite.threshold,
    broken: broken.flatMap((at) => frozen?.cases[at]?.id ?? []),
  };
}

const move = (suite?: CheckedSuite) =>
  `${suite?.name} from ${formatPercent(suite?.before ?? null)} to ${formatPercent(suite?.after ?? null)}`;

function fixSentence(ending: Ending, target: string, suites: CheckedSuite[]): string {
  const [gain] = suites;
  const none = 'No fix was confirmed.';
  const heldOut = `${move(gain)} on ${plural(gain?.change.cases ?? 0, 'held-out case')}`;
  const others = suites.length > 1 ? '. No other suite is seen to suffer' : '';
  const sentences: Partial<Record<Ending, string>> = {
    confirmed: `This edit takes ${heldOut}${others}.`,
    needless: `No case of ${target} fails, so there is nothing to fix.`,
    unproven: `${none} The best edit takes ${heldOut}, which could be chance.`,
    'too-few': `${none} The best edit takes ${heldOut}, but it takes ${LEAST_TO_CONFIRM} failing cases that the search never saw to rule out chance. Add cases like those that fail.`,
    harmful: `${none} The last edit that raises ${target} takes ${move(suites.at(-1))}.`,
    open: `${none} ${OPEN}`,
  };
  return sentences[ending] ?? `${none} No edit helped the failing cases of ${target} that it was tried on.`;
}

function trimSentence(ending: Ending, target: string, { edit, suites, tokensSaved }: SearchResult): string {
  const none = 'No trim was confirmed.';
  const [blindest] = suites.toSorted((a, b) => b.couldMiss - a.couldMiss);
  const missed = `A loss of up to ${Math.round((blindest?.couldMiss ?? 1) * 100)} points on ${blindest?.name} could have gone unseen.`;
  const sentences: Partial<Record<Ending, string>> = {
    confirmed: `${plural(edit?.changes.length ?? 0, 'sentence')} can go with no loss seen, saving about ${plural(tokensSaved, 'token')} a call. ${missed}`,
    untested: `${none} No case of ${target} passes with these instructions and fails without them, so the suite cannot tell which are needed. Add cases that depend on them.`,
    harmful: `${none} Leaving these out together takes ${move(suites.at(-1))}.`,
    open: `${none} ${OPEN}`,
  };
  return sentences[ending] ?? 'Nothing can go: a case fails without each sentence that was tried.';
}

function notesOn(task: SearchTask, { edit, suites }: SearchResult, names: JobSpec['names']): string[] {
  if (!edit) return [];
  const [gain] = suites;
  const hasOwn = [task.design.target, ...task.design.others].some(({ isOwn }) => isOwn);
  const broken = suites.filter((suite) => suite.broken.length > 0);
  const kept = task.goal === 'trim' ? task.design.kept.length : 0;
  return [
    edit.changes.some(({ replacement }) => !replacement) && UNEXERCISED,
    !hasOwn &&
      `${names[task.bundle] ?? names[AGENT_SUITE_ID]} has no cases of its own, so nothing checked that it still does its job.`,
    task.untested.length > 0 && `Not checked, for want of cases: ${listAll(task.untested)}.`,
    gain?.reading === 'rises' && (gain.after ?? 0) < gain.threshold && `${gain.name} is still under its threshold.`,
    ...broken.map((suite) => `Cases of ${suite.name} that pass before and fail after: ${listSome(suite.broken)}.`),
    kept > 0 &&
      `Not tried: ${plural(kept, 'sentence')}. Those that no case exercises or that you keep always stay, as do prohibitions, headings and lead-ins.`,
  ].filter((note) => typeof note === 'string');
}

export function searchResult(spec: JobSpec, task: SearchTask, found: Findings): Results['search'] {
  const { agent, bundle, source, design } = task;
  const { ending, attempts } = found;
  const edit = found.edit && { changes: found.edit.changes, writtenBy: found.edit.writtenBy };
  const edited = planChanges(source, agent, bundle, edit?.changes ?? []).source;
  const [before = 0, after = 0] = [source, edited].map((each) =>
    estimateTokens(authoredText(each, agent, bundle)?.text ?? ''),
  );
  const isOwnOutcome = ending === null || ending === 'confirmed' || ending === 'needless' || ending === 'open';
  const result: SearchResult = {
    outcome: isOwnOutcome ? ending : 'unconfirmed',
    sentence: null,
    notes: [],
    edit,
    suites: found.readings.map((reading) => checkedSuite(spec, reading)),
    attempts,
    tokensSaved: before - after,
  };
  const target = spec.names[design.target.id] ?? design.target.id;
  return {
    ...result,
    sentence:
      ending &&
      (task.goal === 'fix' ? fixSentence(ending, target, result.suites) : trimSentence(ending, target, result)),
    notes: ending ? notesOn(task, result, spec.names) : [],
    printAfter: edit && textPrint({ ...source, ...edited }, agent, bundle),
  };
}
