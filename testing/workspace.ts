import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';

/** Workspace paths to contents. An object is written as YAML. */
export type Files = Record<string, string | Uint8Array | object>;

export function makeTempFolder(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), 'bundle-studio-')));
}

export function writeFiles(root: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(
      join(root, path),
      typeof content === 'string' || content instanceof Uint8Array ? content : stringify(content),
    );
  }
}

export function writeWorkspace(root: string, files: Files): void {
  writeFiles(root, { 'studio.yaml': { format: 1, name: 'Test' }, ...files });
}

export function agentFiles(
  id: string,
  { prompt = '', cases, ...frontMatter }: { prompt?: string; cases?: object[]; [field: string]: unknown },
): Files {
  return {
    [`agents/${id}.md`]: `---\n${stringify({ name: id, model: 'default', ...frontMatter })}---\n${prompt}\n`,
    ...(cases && { [`agents/${id}.evals.yaml`]: { cases } }),
  };
}

export function bundleFiles(
  id: string,
  {
    instructions = '',
    cases,
    threshold,
    ...fields
  }: { instructions?: string; cases?: object[]; threshold?: number; [field: string]: unknown },
): Files {
  return {
    [`bundles/${id}/bundle.yaml`]: { name: id, ...fields },
    [`bundles/${id}/instructions.md`]: instructions,
    ...(cases && { [`bundles/${id}/evals.yaml`]: { threshold, cases } }),
  };
}
