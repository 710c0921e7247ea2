import type { Finding, FindingPlace } from '#shared/conflicts/finding.ts';

export interface Clash {
  finding: Finding;
  place: FindingPlace;
}

export function conflictsAt(findings: Finding[], { file, text }: FindingPlace): Finding[] {
  return findings.filter(
    ({ severity, places }) =>
      severity === 'conflict' && places.some((other) => other.file === file && other.text === text),
  );
}

/** The sentence that is in the most conflicts, since one edit there mends the most. */
export function widestClash(findings: Finding[]): Clash | undefined {
  const clashes = findings
    .filter(({ severity, places }) => severity === 'conflict' && places.length === 2)
    .flatMap((finding) => finding.places.filter(({ field }) => field).map((place) => ({ finding, place })));
  const bySentence = Map.groupBy(clashes, ({ place }) => `${place.file}\n${place.text}`);
  return [...bySentence.values()].sort((a, b) => b.length - a.length)[0]?.[0];
}
