import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { errorCode, messageOf, StudioError } from '#shared/errors.ts';
import type { Cap } from '#shared/jobs/job.ts';
import type { RunEvent } from '#shared/runs/events.ts';
import type { ArtifactRef } from '#shared/runs/result.ts';
import type { ParameterValues } from '#shared/workspace/parameters.ts';
import type { Blobs } from '../../base/blobs.ts';
import { hashOf } from '../../base/hash.ts';
import type { OutsideEvent } from '../../workflows/options.ts';
import type { SentEvent } from '../../workflows/outside-events.ts';

const RUN_ID = /^[\da-f]{32}$/;
const PRIVATE = { mode: 0o600 };

export interface RunStart {
  /** A hash of the release that it runs. */
  release: string;
  /** Whoever may see it. */
  owner: string;
  caller?: string;
  user?: string;
  /** The schedule that started it. Its cap holds for the whole run. */
  scheduled?: { id: string; cap: Cap };
  inputs: Record<string, unknown>;
  context?: ParameterValues;
  attachments: ArtifactRef[];
}

/** The locks that this process holds. In a container, an earlier process may have had the same number. */
const held = new Set<string>();

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** One run on disk: how it began, its journal, the outside events that came for it, and its content. */
export class RunFolder {
  readonly id: string;
  readonly #path: string;

  constructor(root: string, id: string) {
    if (!RUN_ID.test(id)) throw new StudioError('not-found', 'There is no such run.');
    this.id = id;
    this.#path = join(root, id);
  }

  static prepare(root: string): void {
    try {
      fs.mkdirSync(root, { recursive: true, mode: 0o700 });
      fs.accessSync(root, fs.constants.W_OK);
    } catch (error) {
      throw new StudioError('invalid', `Runs cannot be kept in ${root}. Name another folder. ${messageOf(error)}`);
    }
  }

  static all(root: string): RunFolder[] {
    return fs.readdirSync(root).flatMap((name) => (RUN_ID.test(name) ? new RunFolder(root, name) : []));
  }

  static create(root: string, describe: (folder: RunFolder) => RunStart): RunFolder {
    const folder = new RunFolder(root, randomUUID().replaceAll('-', ''));
    fs.mkdirSync(folder.#path);
    // What callers sent must not end up in the workspace's repository.
    fs.writeFileSync(join(folder.#path, '.gitignore'), '*');
    try {
      folder.#append('start', describe(folder), true);
    } catch (error) {
      folder.remove();
      throw error;
    }
    return folder;
  }

  /** Each record begins a line and ends one, so one that a kill cut short spoils no other. */
  #append(name: string, record: object, flush: boolean): void {
    fs.appendFileSync(join(this.#path, name), `\n${JSON.stringify(record)}\t\n`, { ...PRIVATE, flush });
  }

  #read<T>(name: string): T[] {
    const file = join(this.#path, name);
    const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n') : [];
    return lines.filter((line) => line.endsWith('\t')).map((line) => JSON.parse(line) as T);
  }

  readonly start = (): RunStart | undefined => this.#read<RunStart>('start')[0];
  readonly events = (): RunEvent[] => this.#read('journal');
  readonly outsideEvents = (): OutsideEvent[] => this.#read('outside');

  /** That an outside call is about to be made must outlast a power cut. */
  readonly record = (event: RunEvent): void => this.#append('journal', event, event.type === 'effect');

  receive(event: SentEvent, time: number): void {
    this.#append('outside', { ...event, id: randomUUID(), time } satisfies OutsideEvent, true);
  }

  blobsOver(shared: Blobs): Blobs {
    const file = (hash: string) => join(this.#path, `${hash}.blob`);
    return {
      put(content) {
        const hash = hashOf(content);
        fs.writeFileSync(`${file(hash)}.part`, content, PRIVATE);
        fs.renameSync(`${file(hash)}.part`, file(hash));
        return hash;
      },
      get: (hash) => (/^\w+$/.test(hash) && fs.existsSync(file(hash)) ? fs.readFileSync(file(hash)) : shared.get(hash)),
    };
  }

  /**
   * Gives what releases the lock, or null while another has it. Each contender writes a claim of its own and then looks
   * for others, so two never both win, and a dead process's claim holds nobody up.
   */
  lock(): (() => void) | null {
    const own = `${process.pid}-${randomUUID()}.lock`;
    const release = () => {
      held.delete(own);
      fs.rmSync(join(this.#path, own), { force: true });
    };
    held.add(own);
    fs.writeFileSync(join(this.#path, own), '');
    const isLive = (name: string) => (parseInt(name) === process.pid ? held.has(name) : isAlive(parseInt(name)));
    if (!fs.readdirSync(this.#path).some((name) => name.endsWith('.lock') && name !== own && isLive(name)))
      return release;
    release();
    return null;
  }

  remove(): void {
    fs.rmSync(this.#path, { recursive: true, force: true });
  }
}
