import { recent } from '#runtime/base/recent.ts';
import type { Finding } from '#shared/conflicts/finding.ts';
import { formatCount, plural } from '#shared/format.ts';
import { Detection } from './detector.ts';
import { findingOf, placesKey } from './findings.ts';
import { describeClash } from './kinds.ts';
import type { Judge } from './model/judge.ts';
import type { Prompt } from './prompts.ts';
import { readRules, type Rule } from './read/rules.ts';
import { type Line, placeLine, THRESHOLDS } from './scope.ts';
import { sentenceWarnings, type ToolDirectory } from './warnings/sentence-warnings.ts';
import { toolWarnings } from './warnings/tool-warnings.ts';
import { uncheckedWarnings } from './warnings/unchecked.ts';

/** More than anyone reads, and few enough for an editor to draw. */
const MAX_CLASHES = 500;
/** About half a million words, which is past what most models can read. */
const MAX_RULES = 40_000;
const rulesByText = recent<Rule[]>(300);

const rulesIn = (text: string) => rulesByText(text, () => readRules(text));

export function readLines({ texts }: Pick<Prompt, 'texts'>): Line[] {
  return texts.flatMap((source) => rulesIn(source.text).map((rule) => ({ source, rule })));
}

const isConflict = ({ severity }: Finding) => severity === 'conflict';

/** Once two sentences are known to conflict, nothing more needs saying about the two of them. */
function oneForEachPair(findings: Finding[]): Finding[] {
  const said = new Set<string>();
  return findings.filter((finding) => {
    const key = placesKey(finding);
    if (said.has(key)) return false;
    if (finding.places.length > 1) said.add(key);
    return true;
  });
}

/** Everything found in one prompt. The structural faults are known at once, and the clashes come in as they are judged. */
export class PromptCheck {
  readonly prompt: Prompt;
  detection?: Detection;
  readonly #lines: Line[];
  readonly #structural: Finding[];
  #complete?: Finding[];

  constructor(prompt: Prompt, directory: ToolDirectory) {
    const lines = readLines(prompt);
    const message = `Only the first ${formatCount(MAX_RULES)} sentences of this prompt are checked for conflicts.`;
    const cut = lines.slice(MAX_RULES, MAX_RULES + 1).map(placeLine);
    this.prompt = prompt;
    this.#lines = lines.slice(0, MAX_RULES);
    this.#structural = [
      ...sentenceWarnings(prompt, this.#lines, directory),
      ...prompt.texts.flatMap((source) => uncheckedWarnings(source, rulesIn(source.text))),
      ...cut.map((place) => findingOf('warning', 'overflow', message, [place])),
    ];
  }

  get isDone(): boolean {
    return this.#lines.length < 2 || this.detection?.waiting === 0;
  }

  async start(judge: Judge): Promise<Detection> {
    return (this.detection ??= await Detection.start(this.#lines, judge));
  }

  findings(): Finding[] {
    if (this.#complete) return this.#complete;
    const clashes = this.detection?.clashes(THRESHOLDS.warning) ?? [];
    const shown = clashes.slice(0, MAX_CLASHES).map(({ sides, kind, score }) => {
      const isCertain = score >= THRESHOLDS.conflict;
      const message = describeClash(
        kind,
        sides.map(({ rule }) => rule.wording),
        isCertain,
      );
      return findingOf(isCertain ? 'conflict' : 'warning', kind, message, sides.map(placeLine));
    });
    const rest = `${plural(clashes.length - MAX_CLASHES, 'more pair')} will show once these are fixed.`;
    const overflow = clashes
      .slice(MAX_CLASHES, MAX_CLASHES + 1)
      .map(({ sides: [line] }) => findingOf('warning', 'overflow', rest, [placeLine(line)]));
    const all = [...this.#structural, ...shown];
    const findings = [
      ...oneForEachPair([...all.filter(isConflict), ...all.filter((finding) => !isConflict(finding))]),
      ...overflow,
      ...toolWarnings(this.prompt.tools),
    ];
    if (this.isDone) this.#complete = findings;
    return findings;
  }
}
