import { z } from 'zod';
import { messageOf, StudioError } from '#shared/errors.ts';
import type { JsonObject } from '#shared/json.ts';
import type { ToolResult } from '#shared/runs/result.ts';
import { recordingsFolder } from '#shared/tools/data-paths.ts';
import { commandLine, type OutsideTool } from '#shared/tools/reach.ts';
import { hashJson } from '../base/hash.ts';
import type { ToolContext } from './tool.ts';

const recordingSchema = z.object({ result: z.looseObject({ status: z.enum(['success', 'partial', 'failure']) }) });

export interface Recordings {
  find(tool: string, args: JsonObject): Promise<ToolResult | undefined>;
  save(tool: string, args: JsonObject, result: ToolResult): Promise<void>;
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
    definition.kind === 'mcp' ? [commandLine(definition), definition.env] : definition.method,
  ];
  const pathOf = (tool: string, args: JsonObject) => `${folder}/${hashJson([target, tool, args]).slice(0, 20)}.json`;
  return {
    async find(tool, args) {
      const path = pathOf(tool, args);
      if (!kept.has(path)) return undefined;
      try {
        return recordingSchema.parse(JSON.parse((await data.read(path)).toString())).result;
      } catch (error) {
        throw new StudioError('invalid', `${path} is not a recording. Delete it and record again. ${messageOf(error)}`);
      }
    },
    async save(tool, args, result) {
      const content = `${JSON.stringify({ tool, arguments: args, result }, null, 2)}\n`;
      await environment.storage.saveRecording?.(tool, pathOf(tool, args), content);
    },
  };
}
