import { recent } from '#runtime/base/recent.ts';
import { queryTerms } from '#runtime/formats/terms.ts';
import type { Finding } from '#shared/conflicts/finding.ts';
import { findingOf } from '../findings.ts';
import type { PromptTool } from '../prompts.ts';
import { similarity } from './similarity.ts';

const NEARLY_THE_SAME = 0.75;
const FEWEST_TERMS = 3;
const alikePairs = recent<[number, number][]>(200);

function duplicateNames(tools: PromptTool[]): Finding[] {
  const byName = Map.groupBy(tools, ({ name }) => name.replace(/[.\s-]/g, '_'));
  return [...byName.values()].flatMap(([first, ...others]) =>
    others.flatMap((other) => {
      // Every `files` entry adds to one shared set of file tools.
      if (!first || (first.definition.kind === 'files' && other.definition.kind === 'files')) return [];
      const message =
        first.name === other.name
          ? `Two tools are named ${first.name}, so instructions cannot say which one they mean. Rename one.`
          : `The tool names ${first.name} and ${other.name} differ only in punctuation. Rename one.`;
      return [findingOf('warning', 'duplicate-tool', message, [first.place, other.place])];
    }),
  );
}

function alike(descriptions: string[]): [number, number][] {
  const terms = descriptions.map((description) => new Set(queryTerms(description)));
  return terms.flatMap((own, index): [number, number][] => {
    const earlier =
      own.size < FEWEST_TERMS
        ? -1
        : terms.slice(0, index).findIndex((other) => similarity(own, other) >= NEARLY_THE_SAME);
    return earlier < 0 ? [] : [[earlier, index]];
  });
}

function similarDescriptions(tools: PromptTool[]): Finding[] {
  const descriptions = tools.map(({ description }) => description);
  return alikePairs(descriptions.join('\0'), () => alike(descriptions)).flatMap((pair) => {
    const [a, b] = pair.map((index) => tools[index]);
    if (!a || !b || a.name === b.name) return [];
    const message = `${a.name} and ${b.name} have nearly the same description, so the model cannot tell when to use which.`;
    return [findingOf('warning', 'similar-tools', message, [a.descriptionPlace, b.descriptionPlace])];
  });
}

export function toolWarnings(tools: PromptTool[]): Finding[] {
  return [...duplicateNames(tools), ...similarDescriptions(tools)];
}
