import { EventEmitter } from 'node:events';
import type { Topic } from '#shared/api/topics.ts';
import type { ModelApi } from '#shared/models/providers.ts';
import { Scope } from '../base/scope.ts';
import { settingsFolder } from './settings-folder.ts';
import type { Clock } from '../base/clock.ts';

/** The operating system's protection for secrets. Only the desktop app has one. */
export interface Keychain {
  /** False where the encryption key is a constant, as on Linux with no secret store. */
  isProtected(): Promise<boolean>;
  encrypt(text: string): Promise<string>;
  decrypt(sealed: string): Promise<string>;
}

/** `--base-url`, `--model` and `--api`: one model for every call. */
export interface ModelOverride {
  model: string;
  baseUrl?: string;
  api?: ModelApi;
}

export interface HostOptions {
  kind: 'desktop' | 'browser' | 'cli';
  env?: NodeJS.ProcessEnv;
  /** The address of the proxy that the system has for an origin, if it has one. */
  systemProxy?: (origin: string) => Promise<string | undefined>;
  keychain?: Keychain;
  modelOverride?: ModelOverride;
  /** Default: the system's. */
  clock?: Clock;
  /** `--sign-in`: shows the page at which the user signs in to an MCP server, while the work waits. */
  showSignIn?: (page: string, server: string) => void;
  /** `--trust`: consent to every command and host of the workspace that this process opens first. */
  trustAll?: boolean;
}

/** One running program and its user: what the engine needs from outside, whichever workspace is open. */
export class Host extends Scope {
  readonly options: HostOptions;
  readonly env: NodeJS.ProcessEnv;
  /** The user's own settings: connections, consents, recent workspaces. */
  readonly home: string;
  readonly changes = new EventEmitter<{ change: [Topic] }>().setMaxListeners(0);

  constructor(options: HostOptions) {
    super();
    this.options = options;
    this.env = options.env ?? process.env;
    this.home = settingsFolder(this.env);
  }

  /** Cheap to call often: listeners batch. */
  changed(...topics: Topic[]): void {
    for (const topic of topics) this.changes.emit('change', topic);
  }
}
