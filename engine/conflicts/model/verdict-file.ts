import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Verdict } from './model.ts';

/** About 12 MB. Past it, the older half is forgotten. */
const MAX_VERDICTS = 300_000;
const LINE = /^(\w{24}) (-?\d+\.\d\d) (\d+);$/gm;

/** Verdicts by content. Several processes may append at once, and a torn line is passed over. */
export class VerdictFile {
  readonly #path: string;
  readonly #verdicts = new Map<string, Verdict>();
  #unsaved = '';

  constructor(path: string) {
    this.#path = path;
    this.#ifPossible(() => {
      const lines = [...readFileSync(path, 'utf8').matchAll(LINE)];
      const kept = lines.length > MAX_VERDICTS ? lines.slice(-MAX_VERDICTS / 2) : lines;
      for (const [, key = '', score, kind] of kept)
        this.#verdicts.set(key, { score: Number(score), kind: Number(kind) });
      if (kept !== lines) writeFileSync(path, kept.map(([line]) => `${line}\n`).join(''));
    });
  }

  /** It only saves time, so a check goes on where the folder is missing, full or read-only. */
  #ifPossible(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Error && 'syscall' in error)) throw error;
    }
  }

  get(key: string): Verdict | undefined {
    return this.#verdicts.get(key);
  }

  /** Rounded as on disk, so that a second check cannot differ from the first. */
  set(key: string, { score, kind }: Verdict): void {
    this.#verdicts.set(key, { score: Number(score.toFixed(2)), kind });
    this.#unsaved += `${key} ${score.toFixed(2)} ${kind};\n`;
  }

  save(): void {
    if (!this.#unsaved) return;
    this.#ifPossible(() => {
      mkdirSync(dirname(this.#path), { recursive: true });
      appendFileSync(this.#path, this.#unsaved);
    });
    this.#unsaved = '';
  }
}
