import { SYSTEM_ID } from '../workspace/ids.ts';
import type { SourcedText } from './fill.ts';
import type { ResolvedBundle, ResolvedConfig } from './resolve.ts';

export const LOAD_BUNDLE_TOOL = 'load_bundle';

export interface PromptSegment {
  /** A bundle id or `system`. Null for the studio's own heading above the on-demand directory. */
  origin: string | null;
  start: number;
  end: number;
  /** Absent on directory entries. `start` of the prompt is `offset` of this text. */
  source?: SourcedText;
  offset: number;
}

export interface ComposedPrompt {
  text: string;
  segments: PromptSegment[];
}

const DIRECTORY_HEADING = `More capabilities are available. Call ${LOAD_BUNDLE_TOOL} with an id to get its instructions and tools:`;

function directoryEntry({ id, name, summary }: ResolvedBundle): string {
  return `- ${id}: ${summary ?? name}`;
}

/** The system prompt, each always-loaded bundle's instructions in order, then the directory of on-demand bundles. */
export function composePrompt(config: Pick<ResolvedConfig, 'systemPrompt' | 'bundles'>): ComposedPrompt {
  const prompt: ComposedPrompt = { text: '', segments: [] };
  const append = (origin: string | null, text: string, gap: string, source?: SourcedText) => {
    const trimmed = text.replace(/^\s*\n/, '');
    const body = trimmed.trimEnd();
    if (!body) return;
    if (prompt.text) prompt.text += gap;
    const start = prompt.text.length;
    prompt.text += body;
    prompt.segments.push({ origin, start, end: prompt.text.length, source, offset: text.length - trimmed.length });
  };
  append(SYSTEM_ID, config.systemPrompt.text, '', config.systemPrompt);
  for (const { id, load, instructions } of config.bundles) {
    if (load === 'always') append(id, instructions.text, '\n\n', instructions);
  }
  const onDemand = config.bundles.filter(({ load }) => load === 'on-demand');
  if (onDemand.length > 0) append(null, DIRECTORY_HEADING, '\n\n');
  for (const bundle of onDemand) append(bundle.id, directoryEntry(bundle), '\n');
  return prompt;
}
