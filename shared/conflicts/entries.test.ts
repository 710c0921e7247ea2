import { expect, it } from 'vitest';
import { groupFindings } from './entries.ts';
import type { Finding } from './finding.ts';

const finding = (id: string, severity = 'conflict') =>
  ({ id, severity, places: [...id].map((text) => ({ file: 'f', line: 1, column: 1, text })) }) as Finding;

it('makes one entry of findings that share a sentence, and leaves errors apart', () => {
  const findings = [finding('b', 'error'), ...['ab', 'xy', 'cd', 'cb', 'eb'].map((id) => finding(id))];
  expect(groupFindings(findings).map((entry) => [entry.shared?.text, ...entry.findings.map(({ id }) => id)])).toEqual([
    [undefined, 'b'],
    ['b', 'ab', 'cd', 'cb', 'eb'],
    [undefined, 'xy'],
  ]);
});
