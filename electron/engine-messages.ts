import type { HostOptions } from '#runtime/host/host.ts';

export type LaunchOptions = Pick<HostOptions, 'modelOverride' | 'trustAll'> & { root?: string };

export type KeychainRequest = { method: 'isProtected' } | { method: 'encrypt' | 'decrypt'; text: string };

/** What only the main process can answer. */
export type Question = KeychainRequest | { method: 'resolveProxy'; url: string };

/** `connect` carries a port to the page. */
export type ToEngine =
  | { type: 'start'; options: LaunchOptions }
  | { type: 'connect' }
  | { type: 'stop' }
  | { type: 'answer'; id: number; value?: string | boolean; error?: string };

export type FromEngine =
  | { type: 'opened'; root: string; trustAll: boolean }
  | { type: 'cannot-start'; reason: string }
  | { type: 'question'; id: number; question: Question };
