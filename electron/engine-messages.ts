import type { HostOptions } from '#engine/host.ts';

export type LaunchOptions = Pick<HostOptions, 'modelOverride' | 'trustAll'> & { root?: string };

export type KeychainRequest = { method: 'isProtected' } | { method: 'encrypt' | 'decrypt'; text: string };

/** `connect` carries a port to the page. */
export type ToEngine =
  | { type: 'start'; options: LaunchOptions }
  | { type: 'connect' }
  | { type: 'stop' }
  | { type: 'keychain'; id: number; value?: string | boolean; error?: string };

export type FromEngine = { type: 'opened'; root: string } | { type: 'keychain'; id: number; request: KeychainRequest };
