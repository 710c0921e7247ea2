import { isUtf8 } from 'node:buffer';
import type { Blobs } from '#runtime/base/blobs.ts';
import { isText, strictText } from '#shared/encoding.ts';
import { StudioError } from '#shared/errors.ts';
import { formatBytes } from '#shared/format.ts';
import { type BlobPage, MAX_ATTACHMENT_BYTES, type UserMessage } from '#shared/runs/thread.ts';

const PAGE_BYTES = 64_000;

export interface Upload {
  name: string;
  mediaType: string;
  content: Buffer;
}

/** Keeps the attached files, each under its bare name. */
export function userMessage(blobs: Blobs, text: string, uploads: Upload[] = []): UserMessage {
  if (!text.trim() && uploads.length === 0) throw new StudioError('invalid', 'Write a message or attach a file.');
  const attachments = uploads.map(({ name, mediaType, content }) => {
    if (content.length > MAX_ATTACHMENT_BYTES) {
      throw new StudioError('invalid', `${name} is too large: attach at most ${formatBytes(MAX_ATTACHMENT_BYTES)}.`);
    }
    return { id: blobs.put(content), name: name.replace(/^.*[\\/]/s, ''), mediaType, bytes: content.length };
  });
  const twice = attachments.find(({ name }, index) => attachments.findIndex((other) => other.name === name) < index);
  if (twice) throw new StudioError('invalid', `Two attachments are called ${twice.name}. Rename one of them.`);
  return attachments.length > 0 ? { text, attachments } : { text };
}

/** A page never ends inside a character. Only UTF-8 can be cut that way, so other text must fit one page. */
export function blobPage(content: Buffer, offset = 0, limit = PAGE_BYTES): BlobPage {
  let end = Math.min(content.length, offset + limit);
  for (let back = 0; back < 3 && ((content[end] ?? 0) & 0xc0) === 0x80; back++) end--;
  const page = content.subarray(offset, end);
  const isWhole = page.length === content.length;
  const text = isUtf8(page) ? page.toString() : isWhole ? strictText(page) : undefined;
  return { text: isText(text) ? text : null, bytes: content.length, next: end < content.length ? end : null };
}
