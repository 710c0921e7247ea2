import { hashOf } from '#runtime/base/hash.ts';
import { type Recent, recent } from '#runtime/base/recent.ts';
import { splitSentences } from '#runtime/formats/sentences.ts';
import type { Draft, Edit } from '#shared/api/conflicts.ts';
import type { ConfigSource } from '#shared/config/resolve.ts';
import type { Checking, Finding } from '#shared/conflicts/finding.ts';
import type { Agent } from '#shared/workspace/agent.ts';
import type { Bundle } from '#shared/workspace/bundle.ts';
import { type ObjectRef, SYSTEM_ID } from '#shared/workspace/ids.ts';
import { declaredToolNames } from '#shared/workspace/tools.ts';
import type { BundleUse } from '#shared/workspace/uses.ts';
import { asStatement, type Opinion, type Statement, withOpinions } from './deep/opinion.ts';
import { merged, placesKey } from './findings.ts';
import type { Judge } from './model/judge.ts';
import { oncePerObject } from './once-per-object.ts';
import { PromptCheck } from './prompt-check.ts';
import { agentPrompts, bundlePrompts } from './prompts.ts';
import { type Line, placeLine } from './scope.ts';
import { subjectKey } from '#shared/evals/subject.ts';
import { extendedAgents } from '#shared/workflows/resolve.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';

/** How long one question may judge, and so the longest that the next one waits. */
const SLICE_MS = { editing: 150, otherwise: 600 };
/** An open editor asks again and again while a check is under way, so after this long there is none. */
const EDITOR_SILENCE_MS = 3000;

/** What the user's model has said: in each agent's deep check, and anywhere as the text was written. */
export interface Opinions {
  byAgent: Map<string | undefined, Opinion[]>;
  anywhere: Opinion[];
}

export type Question =
  | { ask: 'findings'; drafts: Draft[]; opinions: Opinions }
  | { ask: 'doubts'; edit: Edit }
  | { ask: 'meetings'; bundle: string }
  | { ask: 'preview'; agent: string; bundles: string[] };

export interface Answer {
  /** One list for `findings`; for `preview`, one for each candidate. */
  lists: Finding[][];
  /** For `doubts`: the pairs that the user's model should judge. */
  doubts?: Statement[][];
  /** For `meetings`: a sentence of the bundle, then one that it meets in another, likeliest first. */
  meetings?: Statement[][];
  /** Set while pairs still wait. Asking again gets further. */
  checking?: Checking;
}

export type CheckedSource = ConfigSource & Pick<Workspace, 'workflows'>;

/** An agent, a workflow's step with extra bundles, or a bundle that neither uses, with its prompt and those of its sub-agents. */
interface Subject {
  agent?: string;
  /** For a step: its workflow's key. */
  workflow?: string;
  /** Itself first, then the bundles that it brings. */
  members: ObjectRef[];
  checks: PromptCheck[];
}

const fingerprint = oncePerObject((object: Agent | Bundle) => hashOf(JSON.stringify(object)));

function withDrafts({ agents, bundles, workflows }: CheckedSource, drafts: Draft[]): CheckedSource {
  const textOf = (kind: ObjectRef['kind'], id: string) =>
    drafts.findLast(({ target }) => target.kind === kind && target.id === id)?.text;
  return {
    workflows,
    agents: agents.map((agent) => {
      const prompt = textOf('agent', agent.id);
      return prompt === undefined ? agent : { ...agent, prompt };
    }),
    bundles: bundles.map((bundle) => {
      const instructions = textOf('bundle', bundle.id);
      return instructions === undefined ? bundle : { ...bundle, instructions };
    }),
  };
}

/** The bundles that a list brings, with those of their sub-agents. */
function reachable(uses: BundleUse[], byId: Map<string, Bundle>, found = new Set<Bundle>()): Set<Bundle> {
  for (const { use } of uses) {
    const bundle = byId.get(use);
    if (!bundle || found.has(bundle)) continue;
    found.add(bundle);
    for (const tool of bundle.tools) if (tool.kind === 'subagent') reachable(tool.bundles, byId, found);
  }
  return found;
}

function findingsIn({ agent, checks }: Subject, opinions: Opinion[] = []): Finding[] {
  const offline = checks.flatMap((check) => check.findings());
  const findings = withOpinions(
    offline,
    opinions,
    checks.map(({ prompt }) => prompt),
  );
  return findings.map((finding) => ({ ...finding, agents: agent === undefined ? [] : [agent] }));
}

const faultKey = (finding: Finding) => `${finding.id} ${placesKey(finding)}`;

/** A workflow answers only for what its extra bundles bring, and not for what the agent has by itself. */
function findingsInAll(subjects: Subject[], { byAgent, anywhere }: Opinions): Finding[] {
  const found = subjects.map((own) => ({
    ...own,
    findings: findingsIn(own, [...anywhere, ...(byAgent.get(own.agent) ?? [])]),
  }));
  return found.flatMap(({ agent, workflow, findings }) => {
    if (workflow === undefined) return findings;
    const inAgent = new Set(found.find((each) => each.agent === agent)?.findings.map(faultKey));
    return findings.flatMap((finding) => (inAgent.has(faultKey(finding)) ? [] : { ...finding, agents: [workflow] }));
  });
}

const includes = ({ members }: Subject, { target }: Draft) =>
  members.some(({ kind, id }) => target.kind === kind && target.id === id);

function progress(subjects: Subject[]): Checking | undefined {
  const unfinished = subjects.filter(({ checks }) => checks.some(({ isDone }) => !isDone));
  if (unfinished.length === 0) return undefined;
  const checks = subjects.flatMap((subject) => subject.checks);
  const size = ({ prompt }: PromptCheck) => prompt.texts.reduce((sum, { text }) => sum + text.length, 0);
  const share = ({ isDone, detection }: PromptCheck) =>
    isDone ? 1 : detection ? 1 - detection.waiting / detection.total : 0;
  const sum = (count: (check: PromptCheck) => number) => checks.reduce((total, check) => total + count(check), 0);
  return {
    objects: unfinished.flatMap(({ members }) => members),
    done: sum((check) => size(check) * share(check)) / sum(size),
  };
}

/** Everything that can be found in a workspace's texts offline. What did not change is not checked again. */
export class Analyser {
  readonly #cacheFolder: string;
  #judge?: Promise<Judge>;
  #editorAskedAt = -Infinity;
  #saved: CheckedSource = { agents: [], bundles: [], workflows: [] };
  #owners = new Map<string, string>();
  /** By agent or bundle: its last few versions, such as the saved one and a draft. */
  readonly #versions = recent<Recent<PromptCheck[]>>(2000);

  constructor(cacheFolder: string) {
    this.#cacheFolder = cacheFolder;
  }

  update(source: CheckedSource): void {
    this.#saved = source;
    this.#owners = new Map(
      source.bundles.flatMap(({ id, tools }) => tools.flatMap(declaredToolNames).map((name) => [name, id])),
    );
  }

  async answer(question: Question): Promise<Answer> {
    if (question.ask === 'preview') return this.#preview(question.agent, question.bundles);
    if (question.ask === 'doubts') return this.#doubts(question.edit);
    if (question.ask === 'meetings') return this.#meetings(question.bundle);
    const subjects = this.#subjects(withDrafts(this.#saved, question.drafts));
    await this.#advance(subjects, question.drafts);
    return { lists: [merged(findingsInAll(subjects, question.opinions))], checking: progress(subjects) };
  }

  async #doubts(edit: Edit): Promise<Answer> {
    const subjects = this.#subjects(withDrafts(this.#saved, [edit])).filter((subject) => includes(subject, edit));
    await this.#advance(subjects);
    const origin = edit.target.kind === 'agent' ? SYSTEM_ID : edit.target.id;
    const earlier = new Set(splitSentences(edit.before).map(({ text }) => text));
    const isEdited = ({ source }: Line) => source.origin === origin && !source.tool;
    const isChanged = (line: Line) => isEdited(line) && !earlier.has(placeLine(line).text);
    const doubts = subjects
      .flatMap(({ checks }) => checks.flatMap(({ detection }) => detection?.doubts(isChanged, isEdited) ?? []))
      .map((sides) => sides.map(({ source, rule }) => asStatement(source, rule.sentence)));
    return { lists: [], doubts, checking: progress(subjects) };
  }

  async #meetings(bundle: string): Promise<Answer> {
    const isOwn = ({ source }: Line) => source.origin === bundle;
    const subjects = this.#subjects(this.#saved).filter(
      ({ agent, members }) => agent !== undefined && members.slice(1).some(({ id }) => id === bundle),
    );
    await this.#advance(subjects);
    const checking = progress(subjects);
    if (checking) return { lists: [], checking };
    const meetings = subjects
      .flatMap(({ checks }) => checks.flatMap(({ detection }) => detection?.neighbours() ?? []))
      .filter((sides) => sides.filter(isOwn).length === 1 && sides.every(({ source }) => source.origin !== SYSTEM_ID))
      .map((sides) => sides.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a))))
      .map((sides) => sides.map(({ source, rule }) => asStatement(source, rule.sentence)));
    return { lists: [], meetings };
  }

  async #preview(agentId: string, candidates: string[]): Promise<Answer> {
    const subject = this.#subjectMaker(this.#saved);
    const agents = this.#saved.agents.filter(({ id }) => id === agentId);
    const now = agents.map((agent) => subject.ofAgent(agent));
    const later = candidates.flatMap((use) =>
      agents.map((agent) => subject.ofAgent({ ...agent, bundles: [...agent.bundles, { use }] }, use)),
    );
    await this.#advance([...now, ...later]);
    const present = new Set(now.flatMap((own) => findingsIn(own)).map(faultKey));
    return {
      lists: later.map((own) => merged(findingsIn(own).filter((finding) => !present.has(faultKey(finding))))),
      checking: progress([...now, ...later]),
    };
  }

  #subjects(source: CheckedSource): Subject[] {
    const subject = this.#subjectMaker(source);
    const inSteps = source.workflows.flatMap((workflow) =>
      extendedAgents(source, workflow).map((agent) => ({
        ...subject.ofAgent(agent, JSON.stringify(agent.bundles)),
        workflow: subjectKey({ kind: 'workflow', id: workflow.id }),
      })),
    );
    const inUse = [...source.agents.map((agent) => subject.ofAgent(agent)), ...inSteps];
    const used = new Set(inUse.flatMap(({ members }) => members.slice(1).map(({ id }) => id)));
    return [...inUse, ...source.bundles.filter(({ id }) => !used.has(id)).map(subject.ofBundle)];
  }

  #subjectMaker(source: ConfigSource) {
    const byId = new Map(source.bundles.map((bundle) => [bundle.id, bundle]));
    const owners = this.#owners;
    const directory = hashOf([...owners].join());
    const remembered = (name: string, parts: (Agent | Bundle)[], make: () => PromptCheck[]) =>
      this.#versions(name, () => recent<PromptCheck[]>(3))([directory, ...parts.map(fingerprint)].join(), make);
    const refs = (bundles: Bundle[]) => bundles.map(({ id }): ObjectRef => ({ kind: 'bundle', id }));
    return {
      ofAgent(agent: Agent, variant = ''): Subject {
        const bundles = [...reachable(agent.bundles, byId)];
        const checks = remembered(`agent ${agent.id} ${variant}`, [agent, ...bundles], () =>
          agentPrompts({ agents: [agent], bundles }, agent.id).map(
            (prompt) => new PromptCheck(prompt, { owners, isWholeAgent: true }),
          ),
        );
        return { agent: agent.id, members: [{ kind: 'agent', id: agent.id }, ...refs(bundles)], checks };
      },
      ofBundle: ({ id }: Bundle): Subject => {
        const bundles = [...reachable([{ use: id }], byId)];
        const checks = remembered(`bundle ${id}`, bundles, () =>
          bundlePrompts({ agents: [], bundles }, id).map(
            (prompt) => new PromptCheck(prompt, { owners, isWholeAgent: false }),
          ),
        );
        return { members: refs(bundles), checks };
      },
    };
  }

  /** One slice of work, on the text in the editor first. The model loads only for a pair to compare or an open editor. */
  async #advance(subjects: Subject[], drafts: Draft[] = []): Promise<void> {
    const isEdited = (subject: Subject) => drafts.some((draft) => includes(subject, draft));
    const unfinished = subjects
      .toSorted((a, b) => Number(isEdited(b)) - Number(isEdited(a)))
      .flatMap(({ checks }) => checks.filter(({ isDone }) => !isDone));
    if (unfinished.length === 0 && drafts.length === 0) return;
    const judge = await (this.#judge ??= import('./model/judge.ts').then(({ Judge }) => new Judge(this.#cacheFolder)));
    if (drafts.length > 0) {
      await judge.warmUp();
      this.#editorAskedAt = performance.now();
    }
    const slice = SLICE_MS[performance.now() - this.#editorAskedAt < EDITOR_SILENCE_MS ? 'editing' : 'otherwise'];
    let deadline: number | undefined;
    for (const check of unfinished) {
      const detection = await check.start(judge);
      await detection.advance((deadline ??= performance.now() + slice));
      if (performance.now() >= deadline) break;
    }
  }
}
