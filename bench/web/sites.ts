import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';

export interface Site {
  folder: string;
  home?: string;
  /** What a person would tell the board that they need. */
  need: string;
  questions: Record<string, string[]>;
}

export const SITES = parse(readFileSync(join(import.meta.dirname, 'questions.yaml'), 'utf8')) as Record<string, Site>;
