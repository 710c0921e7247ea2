import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export type Split = 'training' | 'development' | 'held-out';

const plugin = (name: string) => `instruction-texts/${name}-*.md`;

/** The texts of one pattern are written to work in one agent. Do not read the held-out ones. */
const AGENTS: Record<Split, string[]> = {
  training: [
    ...['customer-support', 'legal', 'engineering', 'productivity'].map(plugin),
    'tau2-bench/airline/policy.md',
    'tau2-bench/retail/policy.md',
    'skills-anthropic/*/SKILL.md',
    'skills-superpowers/*/SKILL.md',
  ],
  development: ['data', 'operations'].map(plugin),
  'held-out': ['product-management', 'design', 'human-resources'].map(plugin),
};
const FRONT_MATTER = /^---\r?\n.*?\r?\n---\r?\n/s;

export interface RealAgent {
  name: string;
  /** One for each skill. */
  texts: string[];
}

export function readAgent(folder: string, pattern: string): RealAgent {
  const files = globSync(pattern, { cwd: folder }).sort();
  if (files.length === 0) throw new Error(`${folder} has no ${pattern}.`);
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').replace(FRONT_MATTER, ''));
  return { name: pattern.replace(/^instruction-texts\/|[-/]\*.*|\/policy.md/g, ''), texts };
}

export function readAgents(folder: string, split: Split): RealAgent[] {
  return AGENTS[split].map((pattern) => readAgent(folder, pattern));
}

export function countWords(agents: RealAgent[]): number {
  return agents.flatMap(({ texts }) => texts.flatMap((text) => text.match(/\S*\p{L}\S*/gu) ?? [])).length;
}
