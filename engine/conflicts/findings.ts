import { hashOf } from '#runtime/base/hash.ts';
import type { Finding, FindingPlace } from '#shared/conflicts/finding.ts';

const SEVERITIES: Finding['severity'][] = ['error', 'conflict', 'warning'];

/** Wrapping a sentence anew does not change it. */
export function unwrapped(sentence: string): string {
  return sentence.replace(/\s+/g, ' ');
}

export function findingOf(
  severity: Finding['severity'],
  kind: string,
  message: string,
  places: FindingPlace[],
  source: Finding['source'] = 'rules',
): Finding {
  const sentences = places.map(({ text }) => unwrapped(text)).sort();
  const id = hashOf(JSON.stringify([kind, ...sentences])).slice(0, 16);
  return { id, severity, kind, source, agents: [], message, places };
}

/** The same sentences in other files get a numbered id. One dismissal covers them all. */
export function dismissalId(id: string): string {
  return id.replace(/~\d+$/, '');
}

export function placesKey({ places }: Finding): string {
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
