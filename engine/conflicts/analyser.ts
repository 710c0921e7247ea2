import type { Draft } from '#shared/api/conflicts.ts';
import type { ConfigSource } from '#shared/config/resolve.ts';
import type { Finding } from '#shared/conflicts/finding.ts';
import { plural } from '#shared/format.ts';
import type { Agent } from '#shared/workspace/agent.ts';
import type { Bundle } from '#shared/workspace/bundle.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { declaredToolNames } from '#shared/workspace/tools.ts';
import type { BundleUse } from '#shared/workspace/uses.ts';
import { type Opinion, placeOpinions } from './deep/opinion.ts';
import { Detector } from './detector.ts';
import { findingOf, merged, placesKey } from './findings.ts';
import { agentPrompts, bundlePrompts, type Prompt } from './prompts.ts';
import { sentenceWarnings } from './warnings/sentence-warnings.ts';
import { toolWarnings } from './warnings/tool-warnings.ts';

/** More than anyone reads, and few enough for an editor to draw. */
const MAX_CONFLICTS = 500;

export type Question =
  | { ask: 'findings'; drafts: Draft[]; opinions: Record<string, Opinion[]> }
  | { ask: 'preview'; agent: string; bundles: string[] };

/** Keeps the earlier object wherever the new one is equal to it, so that identity means "unchanged". */
function reusing<T extends { id: string }>(earlier: T[], next: T[]): T[] {
  const byId = new Map(earlier.map((item) => [item.id, item]));
  return next.map((item) => {
    const known = byId.get(item.id);
    return known && (known === item || JSON.stringify(known) === JSON.stringify(item)) ? known : item;
  });
}

function withDrafts({ agents, bundles }: ConfigSource, drafts: Draft[]): ConfigSource {
  const textOf = (kind: ObjectRef['kind'], id: string) =>
    drafts.findLast(({ target }) => target.kind === kind && target.id === id)?.text;
  return {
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

const isConflict = ({ severity }: Finding) => severity === 'conflict';

/** Once two sentences are known to conflict, nothing more needs saying about the two of them. */
function oneForEachPair(findings: Finding[]): Finding[] {
  const clashing = new Set<string>();
  return findings.filter((finding) => {
    const key = placesKey(finding);
    if (clashing.has(key)) return false;
    if (isConflict(finding)) clashing.add(key);
    return true;
  });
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

/** Everything that can be found in a workspace's texts with no model. Agents that did not change are not checked again. */
export class Analyser {
  readonly #detector = new Detector();
  #saved: ConfigSource = { agents: [], bundles: [] };
  #owners = new Map<string, string>();
  readonly #results = new WeakMap<Agent | Bundle, { inputs: unknown[]; findings: Finding[] }>();

  update({ agents, bundles }: ConfigSource): void {
    this.#saved = { agents: reusing(this.#saved.agents, agents), bundles: reusing(this.#saved.bundles, bundles) };
    const owners = new Map(
      bundles.flatMap(({ id, tools }) => tools.flatMap(declaredToolNames).map((name) => [name, id])),
    );
    if ([...owners].join() !== [...this.#owners].join()) this.#owners = owners;
  }

  /** One list for `findings`; for `preview`, one for each candidate. */
  answer(question: Question): Finding[][] {
    if (question.ask === 'findings') return [this.findings(question.drafts, question.opinions)];
    return this.#preview(question.agent, question.bundles);
  }

  findings(drafts: Draft[] = [], opinions: Record<string, Opinion[]> = {}): Finding[] {
    const source = withDrafts(this.#saved, drafts);
    const byId = new Map(source.bundles.map((bundle) => [bundle.id, bundle]));
    const unused = new Set(source.bundles);
    const inAgents = source.agents.flatMap((agent) => {
      const bundles = [...reachable(agent.bundles, byId)];
      for (const bundle of bundles) unused.delete(bundle);
      const own = Object.hasOwn(opinions, agent.id) ? (opinions[agent.id] ?? []) : [];
      return this.#remembered(agent, [...bundles, JSON.stringify(own)], () =>
        this.#inAgent({ agents: [agent], bundles }, agent.id, own),
      );
    });
    const alone = [...unused].flatMap((bundle) => {
      const bundles = [...reachable([{ use: bundle.id }], byId)];
      const check = () =>
        bundlePrompts({ agents: [], bundles }, bundle.id).flatMap((prompt) => this.#inPrompt(prompt, false));
      return this.#remembered(bundle, bundles, check);
    });
    return merged([...inAgents, ...alone]);
  }

  #preview(agentId: string, candidates: string[]): Finding[][] {
    const agent = this.#saved.agents.filter(({ id }) => id === agentId);
    const keyOf = (finding: Finding) => `${finding.id} ${placesKey(finding)}`;
    const present = new Set(this.#inAgent(this.#saved, agentId).map(keyOf));
    return candidates.map((use) => {
      const agents = agent.map((own) => ({ ...own, bundles: [...own.bundles, { use }] }));
      return merged(
        this.#inAgent({ ...this.#saved, agents }, agentId).filter((finding) => !present.has(keyOf(finding))),
      );
    });
  }

  #remembered(owner: Agent | Bundle, uses: unknown[], check: () => Finding[]): Finding[] {
    const inputs = [this.#owners, ...uses];
    const known = this.#results.get(owner);
    if (known?.inputs.length === inputs.length && inputs.every((input, index) => input === known.inputs[index]))
      return known.findings;
    const findings = check();
    this.#results.set(owner, { inputs, findings });
    return findings;
  }

  #inAgent(source: ConfigSource, agent: string, opinions: Opinion[] = []): Finding[] {
    const prompts = agentPrompts(source, agent);
    const byRules = prompts.flatMap((prompt) => this.#inPrompt(prompt, true));
    const found = new Set(byRules.filter(isConflict).map(placesKey));
    const byModel = placeOpinions(opinions, prompts).filter((finding) => !found.has(placesKey(finding)));
    return [...byRules, ...byModel].map((finding) => ({ ...finding, agents: [agent] }));
  }

  #inPrompt(prompt: Prompt, isWholeAgent: boolean): Finding[] {
    const { texts } = prompt;
    // Each description speaks of its own tool, so two of them clash only if one names the other's.
    const all = this.#detector.conflicts(texts.map(({ text }) => text)).filter(({ sides: [a, b] }) => {
      const [one, other] = [texts[a.text]?.tool, texts[b.text]?.tool];
      return !one || !other || one === other || a.sentence.text.includes(other) || b.sentence.text.includes(one);
    });
    const conflicts = all.slice(0, MAX_CONFLICTS).map(({ kind, message, sides }) => {
      const places = sides.flatMap(({ text, sentence }) => texts[text]?.placeOf(sentence) ?? []);
      return findingOf('conflict', kind, message, places);
    });
    const rest = `${plural(all.length - MAX_CONFLICTS, 'more conflict')} will show once these are fixed.`;
    const overflow =
      all.length > MAX_CONFLICTS
        ? [findingOf('warning', 'overflow', rest, conflicts.at(-1)?.places.slice(0, 1) ?? [])]
        : [];

    const warnings = sentenceWarnings(prompt, (text) => this.#detector.rulesOf(text), {
      owners: this.#owners,
      isWholeAgent,
    });
    return [
      ...oneForEachPair([...warnings.filter(isConflict), ...conflicts, ...warnings]),
      ...overflow,
      ...toolWarnings(prompt.tools),
    ];
  }
}
