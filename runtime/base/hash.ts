import { hash } from 'node:crypto';
import { canonicalJson } from '#shared/json.ts';

export function hashOf(content: string | Uint8Array): string {
  return hash('sha256', content, 'hex');
}

export function hashJson(value: unknown): string {
  return hashOf(canonicalJson(value));
}
