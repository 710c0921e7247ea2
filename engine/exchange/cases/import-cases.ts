import { StudioError } from '#shared/errors.ts';
import type { CaseImport, CasePreview, MappingChoice } from '#shared/exchange/cases.ts';
import { plural } from '#shared/format.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import type { Case } from '#shared/workspace/suite.ts';
import type { Studio } from '../../studio.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { requireObject } from '../objects.ts';
import { breathe, type Pace, stage } from '../pace.ts';
import { buildCases } from './build-cases.ts';
import { resolveMapping } from './mapping.ts';
import { type CaseSource, cellText } from './source.ts';

const PREVIEW_ROWS = 50;
const PREVIEW_CHARACTERS = 300;

async function existingCases(studio: Studio, target: ObjectRef): Promise<Case[]> {
  await requireObject(studio, target);
  return (await workspaceOf(studio).suite(target))?.cases ?? [];
}

export function firstOf({ cases, skipped, unsupported, notes }: CaseImport): Pick<CasePreview, 'result' | 'counts'> {
  const first = <T>(list: T[]) => list.slice(0, PREVIEW_ROWS);
  return {
    result: { cases: first(cases), skipped: first(skipped), unsupported: first(unsupported), notes },
    counts: { cases: cases.length, skipped: skipped.length, unsupported: unsupported.length },
  };
}

/** What an import would do. A mapping that cannot work is reported beside the columns, so that it can be changed. */
export async function previewCases(
  studio: Studio,
  source: CaseSource,
  { target, mapping: choice, signal }: { target?: ObjectRef; mapping: MappingChoice; signal?: AbortSignal },
): Promise<CasePreview> {
  const { reading } = source;
  const { mapping, problem } = resolveMapping(source, choice);
  const sample = source.rows.slice(0, PREVIEW_ROWS).map(({ row, cells }) => ({
    row,
    cells: reading.columns.map((column) => cellText(cells.get(column)).slice(0, PREVIEW_CHARACTERS)),
  }));
  const nothing = { reading, mapping, sample, ...firstOf({ cases: [], skipped: [], unsupported: [], notes: [] }) };
  if (problem) return { ...nothing, problem };
  try {
    const existing = target ? await existingCases(studio, target) : [];
    return { ...nothing, ...firstOf(await buildCases(source, mapping, existing, { signal })), problem: null };
  } catch (error) {
    if (!(error instanceof StudioError)) throw error;
    return { ...nothing, problem: error.message };
  }
}

/** Adds the source's cases to a suite as one edit, or throws and changes nothing. */
export async function importCases(
  studio: Studio,
  source: CaseSource,
  { target, mapping: choice, dryRun, ...pace }: Pace & { target: ObjectRef; mapping: MappingChoice; dryRun?: boolean },
): Promise<CaseImport> {
  if (source.rows.length === 0) throw new StudioError('invalid', `${source.name} has no rows of cases.`);
  const { mapping, problem } = resolveMapping(source, choice);
  if (problem) throw new StudioError('invalid', problem);
  const result = await buildCases(source, mapping, await existingCases(studio, target), stage(pace, 0, 0.5));
  await breathe(pace, 0.5);
  if (!dryRun && result.cases.length > 0) {
    const label = `Import ${plural(result.cases.length, 'case')}`;
    await workspaceOf(studio).edit(label, [{ op: 'add-cases', target, cases: result.cases }]);
  }
  return result;
}
