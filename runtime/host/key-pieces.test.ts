import { describe, expect, it } from 'vitest';
import { keyPieceHider } from './key-pieces.ts';

describe('pieces of a key', () => {
  const hide = keyPieceHider([
    'Bearer sk-proj-Zq7Lm2Xv9Rt4Wb8N',
    '2025-04-01-preview',
    'accounting-7f3a9c1e',
    'ollama-local',
  ]);

  it.each([
    ['token=sk-proj-Zq7L', 'token=[redacted]'],
    ['…m2Xv9Rt4… and 9Rt4Wb8N.', '…[redacted]… and [redacted].'],
    ['accounting-7f3', '[redacted]'],
  ])('are hidden in “%s”', (text, hidden) => {
    expect(hide(text)).toBe(hidden);
  });

  it.each(['Keys start with sk-proj-.', 'It is due on 2025-04-01.', 'Ask accounting.', 'ollama-local', 'sk-…Wb8N'])(
    'are not seen in “%s”',
    (text) => {
      expect(hide(text)).toBe(text);
    },
  );
});
