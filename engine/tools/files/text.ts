import { isUtf8 } from 'node:buffer';
import { StudioError } from '#shared/errors.ts';

export function editableText(path: string, content: Buffer): string {
  if (isUtf8(content) && !content.includes(0)) return content.toString();
  throw new StudioError('invalid', `${path} is not a text file, so it cannot be edited. Write a new file instead.`);
}

export async function readableText(path: string, content: Buffer): Promise<string> {
  return editableText(path, content);
}
