import { type Components, type ExtraProps, toJsxRuntime } from 'hast-util-to-jsx-runtime';
import { Sheet } from 'lucide-react';
import {
  type ComponentProps,
  createContext,
  memo,
  type ReactNode,
  use,
  useDeferredValue,
  useMemo,
  useState,
} from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import { toCsv } from '#shared/csv.ts';
import { type Citation, UNVERIFIED_NOTE } from '#shared/present/citations.ts';
import { markdownTree, rowsOf } from '#shared/present/markdown.ts';
import { sectionOf } from '#shared/present/passage.ts';
import type { Source } from '#shared/runs/result.ts';
import { cn } from '../ui/cn.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { download } from '../ui/files.ts';
import { Tooltip } from '../ui/Tooltip.tsx';
import { SourceText } from './SourceText.tsx';
import './answer.css';
import { DownloadMenu, officeChoice } from './Downloads.tsx';
import { isOneTable } from '#shared/present/result-markdown.ts';

const Citations = createContext<{
  citations: Citation[];
  text: string;
  title?: string;
  open?: (source: Source) => void;
}>({ citations: [], text: '' });

const NUMBER = 'inline-block min-w-4.5 shrink-0 rounded-full px-1.25 text-center text-2xs leading-4.5 font-semibold';
const VERIFIED = 'bg-accent/14 text-accent';
const UNVERIFIED = 'bg-warning-soft text-warning';
const CHIP = 'flex items-center gap-2 rounded-lg border bg-surface py-1 pr-2.5 pl-1.5 text-left text-sm';

function Cite({ node }: ExtraProps) {
  const { citations, open } = use(Citations);
  const citation = citations[Number(node?.properties.dataNumber) - 1];
  if (!citation) return null;
  const { number, source } = citation;
  return (
    <Tooltip content={source?.title ?? UNVERIFIED_NOTE}>
      <button
        type="button"
        aria-label={`Source ${number}: ${source?.title ?? 'unverified'}`}
        aria-disabled={!source}
        onClick={() => source && open?.(source)}
        className={cn(NUMBER, 'ml-1 align-[0.12em]', source ? `${VERIFIED} cursor-pointer` : UNVERIFIED)}
      >
        {source ? number : `${number}?`}
      </button>
    </Tooltip>
  );
}

/** A longer table scrolls, so that its download stays in reach. */
const MOST_ROWS_IN_FULL = 50;

function Table({ node, children }: ComponentProps<'table'> & ExtraProps) {
  const { citations, text, title = 'table' } = use(Citations);
  const sources = citations.flatMap(({ source }) => source ?? []);
  const isLong = node !== undefined && rowsOf(node).length > MOST_ROWS_IN_FULL;
  const choices = [
    officeChoice('xlsx', { title, text, sources, table: Number(node?.properties.dataPlace) }),
    ...(isOneTable(text) ? [officeChoice('docx', { title, text, sources })] : []),
    { label: 'CSV', icon: Sheet, save: () => node && download(`${title}.csv`, toCsv(rowsOf(node))) },
  ];
  return (
    <div>
      <div tabIndex={0} className={cn('overflow-auto rounded-xl border bg-surface', isLong && 'max-h-[60vh]')}>
        <table>{children}</table>
      </div>
      <DownloadMenu label="Download table" className="mt-1" choices={choices} />
    </div>
  );
}

function Link({ href, children }: ComponentProps<'a'>) {
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const components: Partial<Components> = { cite: Cite, table: Table, a: Link };

function SourceList() {
  const { citations, open } = use(Citations);
  return (
    <ol aria-label="Sources" className="mt-3.5 flex flex-wrap gap-2">
      {citations.map(({ number, source }) => (
        <li key={number} className="max-w-full">
          {source ? (
            <button type="button" className={cn(CHIP, 'max-w-full hover:bg-hover')} onClick={() => open?.(source)}>
              <span className={cn(NUMBER, VERIFIED)}>{number}</span>
              <span className="truncate">
                {source.title}
                <span className="ml-1.5 text-muted empty:hidden">{sectionOf(source)}</span>
              </span>
            </button>
          ) : (
            <span className={cn(CHIP, 'text-muted')}>
              <span className={cn(NUMBER, UNVERIFIED)}>{number}?</span>
              Unverified: no tool returned this source
            </span>
          )}
        </li>
      ))}
    </ol>
  );
}

interface AnswerProps {
  text: string;
  sources: readonly Source[];
  /** What a download of one of its tables is called. */
  title?: string;
  /** By default a source opens in a dialog. */
  onOpenSource?: (source: Source) => void;
}

function MarkdownAnswer({ text, title, sources, onOpenSource }: AnswerProps) {
  const [opened, setOpened] = useState<Source | null>(null);
  const shown = useDeferredValue(text);
  const { content, citations } = useMemo(() => {
    const { tree, citations } = markdownTree(shown, sources);
    const content = toJsxRuntime(tree, { Fragment, jsx, jsxs, components, passNode: true }) as ReactNode;
    return { content, citations };
  }, [shown, sources]);
  return (
    <Citations value={{ citations, text: shown, title, open: onOpenSource ?? setOpened }}>
      <div className="min-w-0">
        <div className="answer">{content}</div>
        {citations.length > 0 && <SourceList />}
      </div>
      {opened && (
        <Dialog open onOpenChange={() => setOpened(null)} title={opened.title} size="lg">
          <SourceText source={opened} />
        </Dialog>
      )}
    </Citations>
  );
}

/** A running thread makes a new list of sources at every event, which must not parse every answer again. */
function isSame(a: AnswerProps, b: AnswerProps): boolean {
  const sameSources =
    a.sources.length === b.sources.length && a.sources.every(({ id }, index) => id === b.sources[index]?.id);
  return sameSources && a.text === b.text && a.title === b.title && a.onOpenSource === b.onOpenSource;
}

/** A model's Markdown, inert, with numbered citations. It takes its text size from its surroundings. */
export const Answer = memo(MarkdownAnswer, isSame);
