import { resolve } from 'node:path';
import { Scope } from '#runtime/base/scope.ts';
import type { Host } from '#runtime/host/host.ts';

/** One open workspace folder. Its files, history, threads and evals are services of this scope. */
export class Studio extends Scope {
  readonly host: Host;
  readonly root: string;
  /** Its commands and hosts need no consent. */
  readonly isTrusted: boolean;

  constructor(host: Host, root: string, isTrusted = host.options.trustAll ?? false) {
    super();
    this.host = host;
    this.root = resolve(root);
    this.isTrusted = isTrusted;
  }
}
