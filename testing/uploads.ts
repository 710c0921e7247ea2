import { randomUUID } from 'node:crypto';
import type { Api } from '#shared/api/contract.ts';

/** Sends files as the import screen does, and gives the id of the upload. */
export async function uploadFiles(api: Api, files: Record<string, string | Uint8Array>): Promise<string> {
  const upload = randomUUID();
  for (const [file, content] of Object.entries(files)) {
    await api.exchange.upload({ upload, file, base64: Buffer.from(content).toString('base64') });
  }
  return upload;
}
