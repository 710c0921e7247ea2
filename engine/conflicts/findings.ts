import { hashOf } from '#runtime/base/hash.ts';
import type { Finding, FindingPlace } from '#shared/conflicts/finding.ts';
import { KINDS } from './kinds.ts';

const SEVERITIES: Finding['severity'][] = ['error', 'conflict', 'warning'];

/** Wrapping a sentence anew does not change it. */
export function unwrapped(sentence: string): string {
  return sentence.replace(/\s+/g, ' ');
}

function findingId(kind: string, places: Pick<FindingPlace, 'text'>[]): string {
  const sentences = places.map(({ text }) => unwrapped(text)).sort();
  return hashOf(JSON.stringify([kind, ...sentences])).slice(0, 16);
}

const CLASH_KINDS: string[] = [...KINDS, 'implied'];

/** The ids that a dismissal of this finding may have. Two sentences are one clash, whatever kind it was called then. */
export function dismissalIds({ id, kind, places }: Finding): string[] {
  const isClash = places.length === 2 && CLASH_KINDS.includes(kind);
  return [dismissalId(id), ...(isClash ? CLASH_KINDS.map((other) => findingId(other, places)) : [])];
}

export function findingOf(
  severity: Finding['severity'],
  kind: string,
  message: string,
  places: FindingPlace[],
  source: Finding['source'] = 'rules',
): Finding {
  return { id: findingId(kind, places), severity, kind, source, agents: [], message, places };
}

/** The same sentences in other files get a numbered id. One dismissal covers them all. */
export function dismissalId(id: string): string {
  return id.replace(/~\d+$/, '');
}

export function placesKey({ places }: Pick<Finding, 'places'>): string {
  return places
    .map(({ file, line, column }) => `${file}:${line}:${column}`)
    .sort()
    .join();
}

/** One finding for each fault, with every agent that it arises in: errors first, then by place. */
export function merged(findings: Finding[]): Finding[] {
  const byFault = new Map<string, Finding>();
  for (const finding of findings) {
    const key = `${dismissalId(finding.id)} ${placesKey(finding)} ${finding.severity === 'error' ? finding.message : ''}`;
    const known = byFault.get(key);
    byFault.set(key, known ? { ...known, agents: [...new Set([...known.agents, ...finding.agents])] } : finding);
  }
  const byPlace = ({ places: [a] }: Finding, { places: [b] }: Finding) =>
    !a || !b ? 0 : a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1;
  const uses = new Map<string, number>();
  return [...byFault.values()]
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || byPlace(a, b))
    .map((finding) => {
      const id = dismissalId(finding.id);
      const count = (uses.get(id) ?? 0) + 1;
      uses.set(id, count);
      return { ...finding, id: count > 1 ? `${id}~${count}` : id };
    });
}
