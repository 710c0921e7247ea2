import { resolve } from 'node:path';
import type { Host } from '#runtime/host/host.ts';
import { Studio } from './studio.ts';

/** A host and the workspace that it has open now. */
export class Session {
  readonly host: Host;
  /** `--trust` was given for the first workspace, not for whichever is opened next. */
  readonly #trustedRoot: string | undefined;
  #studio: Studio;

  constructor(host: Host, root: string) {
    this.host = host;
    this.#studio = new Studio(host, root);
    this.#trustedRoot = this.#studio.isTrusted ? this.#studio.root : undefined;
    host.onClose(() => this.#studio.close());
  }

  get studio(): Studio {
    return this.#studio;
  }

  async open(root: string): Promise<void> {
    const previous = this.#studio;
    this.#studio = new Studio(this.host, root, resolve(root) === this.#trustedRoot);
    this.host.changed('app');
    await previous.close();
  }
}
