import { describe, expect, it } from 'vitest';
import { memoryBlobs } from '#runtime/base/blobs.ts';
import { blobPage, userMessage } from './contents.ts';

describe('a page of stored content', () => {
  it('never ends inside a character, and the pages add up to the whole', () => {
    const content = Buffer.from('合同有效 ✓ '.repeat(5));
    const pages: (string | null)[] = [];
    for (let offset: number | null = 0; offset !== null;) {
      const page = blobPage(content, offset, 7);
      pages.push(page.text);
      offset = page.next;
    }
    expect(pages.join('')).toBe(content.toString());
  });

  it.each([
    ['GBK', Buffer.from('bacfcdacd3d0d0a7', 'hex'), null],
    ['UTF-16', Buffer.from('\ufeffNet 30', 'utf16le'), 'Net 30'],
    ['a picture', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), null],
  ])('of %s is read as what it is', (_kind, content, text) => {
    expect(blobPage(content).text).toBe(text);
  });
});

describe('a message', () => {
  const file = (name: string, bytes = 1) => ({ name, mediaType: 'text/plain', content: Buffer.alloc(bytes) });

  it.each([
    ['with nothing in it', [], 'Write a message'],
    ['with too large a file', [file('big.txt', 25_000_001)], 'big.txt is too large'],
    ['with two files of one name', [file('a/x.txt'), file('b\\x.txt')], 'Two attachments are called x.txt'],
  ])('%s is refused', (_case, uploads, reason) => {
    expect(() => userMessage(memoryBlobs(), ' ', uploads)).toThrow(reason);
  });
});
