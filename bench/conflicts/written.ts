import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { readRules, type Rule } from '#engine/conflicts/read/rules.ts';
import type { RealAgent } from './agents.ts';

/** Two sentences written against one of a real text. The real one is named by its hash, and is not copied here. */
export interface WrittenPair {
  agent: RealAgent;
  /** Which of the agent's texts the rule is in. */
  text: number;
  rule: Rule;
  kind: string;
  clashing: string;
  agreeing: string;
}

/** The cells of each line of a file in which `|` separates them. */
export function readRows(file: URL): string[][] {
  const lines = readFileSync(file, 'utf8').trim().split('\n');
  return lines.filter((line) => !line.startsWith('#')).map((line) => line.split(' | '));
}

export const sentenceHash = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 6);

export function readWritten(file: URL, agents: RealAgent[]): WrittenPair[] {
  const places = agents.flatMap((agent) =>
    agent.texts.flatMap((source, text) => readRules(source).map((rule) => ({ agent, text, rule }))),
  );
  const byHash = new Map(places.reverse().map((place) => [sentenceHash(place.rule.sentence.text), place]));
  return readRows(file).map(([head = '', clashing = '', agreeing = '']) => {
    const [hash = '', kind = ''] = head.split(' ');
    const place = byHash.get(hash);
    if (!place) throw new Error(`No rule of the real texts has the hash ${hash}.`);
    return { ...place, kind, clashing, agreeing };
  });
}
