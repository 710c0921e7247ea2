import { type Agent, agentFrontMatterSchema } from '#shared/workspace/agent.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { Place } from '#shared/workspace/workspace.ts';
import { FileFault, fileProblem } from '../file-fault.ts';
import { refuseMergeMarkers } from '../text-file.ts';
import { YamlSource } from './yaml-source.ts';

/** Joined in this order, these are the file. */
interface AgentFileParts {
  opening: string;
  frontMatter: string;
  closing: string;
  body: string;
}

export function splitAgentFile(file: string, text: string): AgentFileParts {
  refuseMergeMarkers(file, text);
  const opening = /^\s*---[ \t]*\n/.exec(text)?.[0];
  if (opening === undefined) return { opening: '', frontMatter: '', closing: '', body: text };
  const rest = text.slice(opening.length);
  const closing = /(?<=^|\n)---[ \t]*(\n|$)/.exec(rest);
  if (!closing) {
    throw new FileFault(fileProblem(file, 'syntax', 'The settings that start here never end. Add a line of ---.'));
  }
  const body = rest.slice(closing.index + closing[0].length);
  return { opening, frontMatter: rest.slice(0, closing.index), closing: closing[0], body };
}

function lineAfter(text: string): number {
  return text.split('\n').length;
}

export function frontMatterOf(file: string, { opening, frontMatter }: AgentFileParts): YamlSource {
  return new YamlSource(file, frontMatter, lineAfter(opening));
}

export interface AgentFile {
  agent: Agent;
  /** Where each entry of `bundles` stands. */
  usePlaces: Place[];
}

export function parseAgent(id: string, text: string): AgentFile {
  const parts = splitAgentFile(paths.agent(id), text);
  const source = frontMatterOf(paths.agent(id), parts);
  const fields = source.as(agentFrontMatterSchema);
  const prompt = parts.body.replace(/\n$/, '');
  const promptLine = lineAfter(parts.opening + parts.frontMatter + parts.closing);
  return {
    agent: { ...fields, id, name: fields.name || id, prompt, promptLine },
    usePlaces: fields.bundles.map((_use, index) => source.placeOf(['bundles', index])),
  };
}
