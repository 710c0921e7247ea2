import { WorkerPool } from '../../base/worker-pool.ts';
import { workerUrl } from '../../base/worker-url.ts';

const READ_MS = 20_000;
const MEMORY_MB = 512;

export interface PageTask {
  url: string;
  text: string;
  /** `article` leaves out menus, banners and footers; `whole` keeps all that a visitor sees; `links` has no text. */
  as: 'article' | 'whole' | 'links' | 'sitemap';
}

export interface Link {
  url: string;
  text: string;
  /** The text of every link to it, or of the list entry that the link stands in. */
  labels: string[];
}

export interface ParsedPage {
  title: string;
  /** Markdown. */
  text: string;
  /** Those in the text come first. */
  links: Link[];
}

const workers = new WorkerPool<PageTask, ParsedPage>(workerUrl('page', import.meta.url), 2, MEMORY_MB);

export function parsePage(task: PageTask, signal?: AbortSignal): Promise<ParsedPage> {
  return workers.run(task, { signal, timeout: { ms: READ_MS, message: `${task.url} takes too long to read.` } });
}
