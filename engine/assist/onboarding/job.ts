import { fold } from '#shared/checks/text/fold.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import type { Candidate, Onboarding, Stage } from '#shared/exchange/onboarding.ts';
import { freshId } from '#shared/workspace/ids.ts';
import type { Studio } from '../../studio/studio.ts';
import { type Passage, pickPassages, prepareSource, readPassages } from './source.ts';
import { type Bench, isKnown, runCandidate, writeCandidate } from './steps.ts';

const AT_ONCE = 4;

interface JobInput extends Omit<Bench, 'signal'> {
  name: string;
  questions: number;
  files: Map<string, Buffer>;
}

/** The test of one source. It keeps what is done, so that `run` goes on where a failure or a cancellation left it. */
export class OnboardingJob {
  readonly state: Onboarding;
  readonly files: Map<string, Buffer>;
  readonly #studio: Studio;
  readonly #input: JobInput;
  readonly #passages = new Map<string, Passage[]>();
  readonly #written = new Map<Passage, Candidate>();
  readonly #screened = new Set<Candidate>();
  #stop = new AbortController();
  #running = Promise.resolve();

  constructor(studio: Studio, input: JobInput) {
    this.#studio = studio;
    this.#input = input;
    this.files = new Map(input.files);
    this.state = {
      name: input.name,
      model: input.model.ref,
      status: 'cancelled',
      stage: 'reading',
      progress: { done: 0, total: input.files.size },
      documents: [...input.files.keys()],
      unreadable: [],
      candidates: [],
    };
  }

  run(): void {
    if (this.state.status === 'working' || this.state.status === 'done') return;
    const { signal } = (this.#stop = new AbortController());
    this.#update({ status: 'working', error: undefined });
    this.#running = this.#work({ ...this.#input, signal }).then(
      () => this.#update({ status: 'done' }),
      (error: unknown) =>
        this.#update(signal.aborted ? { status: 'cancelled' } : { status: 'failed', error: messageOf(error) }),
    );
  }

  cancel(): Promise<void> {
    this.#stop.abort();
    return this.#running;
  }

  #update(change: Partial<Onboarding>): void {
    Object.assign(this.state, change);
    this.#studio.host.changed('exchange');
  }

  /** After a failure no further item starts, and those under way finish before it is thrown. */
  async #each<T>(stage: Stage, items: T[], work: (item: T) => Promise<unknown>): Promise<void> {
    const progress = { done: 0, total: items.length };
    const queue = [...items];
    const failures: unknown[] = [];
    this.#update({ stage, progress });
    const worker = async () => {
      for (let item = queue.shift(); item !== undefined && failures.length === 0; item = queue.shift()) {
        this.#stop.signal.throwIfAborted();
        await work(item);
        progress.done++;
        this.#update({ progress });
      }
    };
    await Promise.all(
      Array.from({ length: Math.min(AT_ONCE, this.#input.model.maxConcurrency ?? AT_ONCE) }, () =>
        worker().catch((error: unknown) => failures.push(error)),
      ),
    );
    if (failures.length > 0) throw failures[0];
  }

  async #pick(): Promise<Passage[]> {
    const { unreadable } = this.state;
    const unread = [...this.files].filter(([document]) => !this.#passages.has(document));
    await this.#each('reading', unread, async ([document, bytes]) =>
      this.#passages.set(document, await readPassages(document, bytes, unreadable)),
    );
    for (const { document } of unreadable) this.files.delete(document);
    const picked = pickPassages(
      [...this.files.keys()].map((document) => this.#passages.get(document) ?? []),
      this.#input.questions,
    );
    if (picked.length === 0) throw new StudioError('invalid', 'The documents have no passage to ask about.');
    return picked;
  }

  async #write(picked: Passage[], bench: Bench): Promise<void> {
    await this.#each(
      'writing',
      picked.filter((passage) => !this.#written.has(passage)),
      async (passage) => {
        this.#written.set(passage, await writeCandidate(passage, bench));
        this.state.candidates = picked.flatMap((each) => this.#written.get(each) ?? []);
      },
    );
    const asked = new Set<string>();
    for (const candidate of this.#waiting()) {
      const question = fold(candidate.question);
      if (asked.has(question))
        Object.assign(candidate, { outcome: 'discarded', reason: 'Another passage gave the same question.' });
      asked.add(question);
    }
  }

  #waiting(): Candidate[] {
    return this.state.candidates.filter(({ outcome }) => outcome === 'waiting');
  }

  async #work(bench: Bench): Promise<void> {
    await this.#write(await this.#pick(), bench);
    const id = freshId(this.state.name, []);
    const agent = await prepareSource(this.#studio, id, this.state.name, this.files);
    try {
      await this.#each(
        'screening',
        this.#waiting().filter((each) => !this.#screened.has(each)),
        async (candidate) => {
          if (await isKnown(candidate, agent.variant({ without: [id] }), bench)) {
            Object.assign(candidate, { outcome: 'known', reason: 'The model answers this with no source.' });
          }
          this.#screened.add(candidate);
        },
      );
      await this.#each('running', this.#waiting(), async (candidate) =>
        Object.assign(candidate, await runCandidate(candidate, agent.variant(), bench)),
      );
    } finally {
      await agent.close();
    }
  }
}
