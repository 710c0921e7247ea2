export interface Section {
  /** Null for what stands above the first cut, which stays in the system prompt. */
  heading: string | null;
  /** With its heading. The sections' texts, joined, are the prompt. */
  text: string;
}

/** Where a section goes: into a bundle of its own, into the system prompt, or wherever the one above it went. */
export type Destination = 'bundle' | 'system' | 'previous';

/** By the index of the section. */
export type SectionChoices = Record<number, { to?: Destination; name?: string }>;

export interface PromptParts {
  prompt: string;
  bundles: { name: string; instructions: string }[];
}

interface Heading {
  offset: number;
  level: number;
  title: string;
}

type HeadingStyle = (line: string, next: string, previous: string) => Omit<Heading, 'offset'> | undefined;

const markdown: HeadingStyle = (line, next, previous) => {
  const [, marks, title] = /^ {0,3}(#{1,6})(?:\s+|(?=\p{Script=Han}))(\S.*)$/u.exec(line) ?? [];
  if (marks && title) return { level: marks.length, title: title.replace(/\s#+$/, '') };
  const isUnderlined = line && !previous && line.length < 80 && !line.endsWith('.') && /^(?:={3,}|-{3,})$/.test(next);
  return isUnderlined ? { level: next.startsWith('=') ? 1 : 2, title: line } : undefined;
};

const flat =
  (pattern: RegExp): HeadingStyle =>
  (line) => {
    const title = pattern.exec(line)?.[1];
    return title ? { level: 1, title } : undefined;
  };

/** Markdown first. Prompts without it mark their parts by tags, bold lines, brackets, capitals or Chinese numbering. */
const STYLES = [
  markdown,
  flat(/^<([\p{L}_][\p{L}\p{N}_ -]{1,60})>$/u),
  flat(/^\*\*([^*]{2,60})\*\*:?$/),
  flat(/^[[【]([^\]】]{2,60})[\]】]$/),
  flat(/^(?:\d+[.)] )?(\p{Lu}[\p{Lu}\p{N} &/,-]{2,60}):?$/u),
  flat(/^[一二三四五六七八九十]+、(.{1,30})$/),
];

function headingsIn(text: string, style: HeadingStyle): Heading[] {
  const lines = text.split(/(?<=\n)/);
  const headings: Heading[] = [];
  let fence = '';
  let offset = 0;
  for (const [index, line] of lines.entries()) {
    const marker = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (!fence) fence = marker ?? '';
    else if (marker?.startsWith(fence)) fence = '';
    const heading = !fence && style(line.trimEnd(), lines[index + 1]?.trim() ?? '', lines[index - 1]?.trim() ?? '');
    const title =
      heading &&
      heading.title
        .replace(/[*`]/g, '')
        .replaceAll('_', ' ')
        .trim()
        .replace(/[:：]$/, '');
    if (heading && title) headings.push({ offset, level: heading.level, title });
    offset += line.length;
  }
  return headings;
}

/** Cuts at headings down to `level`. Default: the highest level below the title, which is no cut. */
export function splitPrompt(
  text: string,
  level?: number,
): { sections: Section[]; levels: number[]; level?: number; title?: string } {
  const found = STYLES.map((style) => headingsIn(text, style));
  const all = found.find(({ length }) => length > 1) ?? found[0] ?? [];
  const hasTitle = all.length > 1 && all.slice(1).every((heading) => heading.level > (all[0]?.level ?? 0));
  const headings = all.slice(hasTitle ? 1 : 0);
  const levels = [...new Set(headings.map((heading) => heading.level))].sort();
  const chosen = level ?? levels[0];
  const cuts = headings.filter((heading) => heading.level <= (chosen ?? 0));
  const top = text.slice(0, cuts[0]?.offset);
  const sections = cuts.map(({ offset, title }, index) => ({
    heading: title,
    text: text.slice(offset, cuts[index + 1]?.offset),
  }));
  return {
    sections: top ? [{ heading: null, text: top }, ...sections] : sections,
    levels,
    level: chosen,
    title: hasTitle ? all[0]?.title : undefined,
  };
}

/** By default each section with a heading becomes a bundle of that name. */
export function destinationOf({ heading }: Section, choice?: SectionChoices[number]): Destination {
  return choice?.to ?? (heading === null ? 'system' : 'bundle');
}

export function assignSections(sections: Section[], choices: SectionChoices = {}): PromptParts {
  const system = { name: '', instructions: '' };
  const bundles: PromptParts['bundles'] = [];
  let part = system;
  for (const [index, { heading, text }] of sections.entries()) {
    const to = destinationOf({ heading, text }, choices[index]);
    const name = choices[index]?.name;
    if (to === 'system') part = system;
    if (to === 'bundle') {
      part = { name: name?.trim() || (heading ?? 'Introduction'), instructions: '' };
      bundles.push(part);
    }
    part.instructions += text;
  }
  return { prompt: system.instructions, bundles };
}
