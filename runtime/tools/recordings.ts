import { z } from 'zod';
import { messageOf, StudioError } from '#shared/errors.ts';
import { type JsonObject, objectIn } from '#shared/json.ts';
import { recordingsFolder } from '#shared/tools/data-paths.ts';
import { commandLine, type OutsideTool } from '#shared/tools/reach.ts';
import { hashJson } from '../base/hash.ts';
import type { ToolContext, ToolOutcome } from './tool.ts';
import type { Source } from '#shared/runs/result.ts';
import { resourceTools } from '#shared/tools/kinds/mcp.ts';
import { jsonOrText } from '#shared/tools/exact-json.ts';

const recordingSchema = z.object({
  result: z.looseObject({ status: z.enum(['success', 'partial', 'failure']) }),
  files: z.array(z.object({ name: z.string(), mediaType: z.string(), base64: z.base64() })).optional(),
});

type Recorded = Pick<ToolOutcome, 'result' | 'files'>;

export interface Recordings {
  find(tool: string, args: JsonObject): Promise<Recorded | undefined>;
  save(tool: string, args: JsonObject, answer: Recorded): Promise<void>;
  /** Those of every recording, whichever parameter values it was made with. */
  passages(): Promise<Source[]>;
}

/** Recordings are files of the bundle, one a call, so they travel with it and are frozen with its other data. */
export async function recordingsOf(
  definition: OutsideTool,
  { environment, bundle, data }: ToolContext,
): Promise<Recordings> {
  const folder = recordingsFolder(bundle.id, definition.name);
  const kept = new Set(await data.list(folder));
  // Parameters can point one definition at several places, each with its own answers.
  const { url, query, headers } = definition;
  const target = [
    url,
    query,
    headers,
    definition.kind === 'mcp'
      ? [commandLine(definition), definition.env]
      : definition.kind === 'web'
        ? definition.domains
        : definition.method,
  ];
  const pathOf = (tool: string, args: JsonObject) => `${folder}/${hashJson([target, tool, args]).slice(0, 20)}.json`;
  async function read(path: string): Promise<Recorded> {
    try {
      return recordingSchema.parse(JSON.parse((await data.read(path)).toString()));
    } catch (error) {
      throw new StudioError('invalid', `${path} is not a recording. Delete it and record again. ${messageOf(error)}`);
    }
  }
  async function readPassages(): Promise<Source[]> {
    const passages = new Map<string, Source>();
    for (const path of [...kept].filter((one) => one.endsWith('.json')).sort()) {
      for (const source of (await read(path)).result.sources ?? []) passages.set(source.id, source);
    }
    return [...passages.values()];
  }
  async function readToolNames(): Promise<string[]> {
    const names = new Set<string>();
    for (const path of kept) names.add(String(objectIn(jsonOrText((await data.read(path)).toString())).tool));
    return [...names];
  }
  let toolNames: Promise<string[]> | undefined;
  /** A file is named after what its tool was called at the time. A server's own tools keep their names. */
  async function earlierNames(tool: string): Promise<string[]> {
    const ending = tool.slice(definition.name.length);
    if (definition.kind === 'mcp' && !resourceTools(definition).some(({ name }) => name === tool)) return [];
    return (await (toolNames ??= readToolNames())).filter((name) => name.endsWith(ending));
  }
  let passages: Promise<Source[]> | undefined;
  return {
    async find(tool, args) {
      const names = kept.has(pathOf(tool, args)) ? [tool] : await earlierNames(tool);
      const path = names.map((name) => pathOf(name, args)).find((each) => kept.has(each));
      return path === undefined ? undefined : read(path);
    },
    passages: () => (passages ??= readPassages()),
    async save(tool, args, answer) {
      const content = `${JSON.stringify({ tool, arguments: args, ...answer }, null, 2)}\n`;
      await environment.storage.saveRecording?.(tool, pathOf(tool, args), content);
    },
  };
}
