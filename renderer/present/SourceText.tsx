import { useQuery } from '@tanstack/react-query';
import { ExternalLink } from 'lucide-react';
import { sourceName } from '#shared/present/citations.ts';
import { isWebLink } from '#shared/present/markdown.ts';
import { passageLines, passageTable } from '#shared/present/passage.ts';
import type { Source } from '#shared/runs/result.ts';
import { rpc } from '../client/api.ts';
import { Button } from '../ui/Button.tsx';
import { Loading } from '../ui/Progress.tsx';

const TEXT = 'text-base wrap-anywhere whitespace-pre-wrap';

function reveal(mark: HTMLElement | null): void {
  mark?.scrollIntoView({ block: 'center' });
}

function Lines({ of }: { of: string }) {
  return passageLines(of).map(({ text, isHeading }, index) =>
    isHeading ? (
      <strong key={index} className="font-semibold">
        {text}
      </strong>
    ) : (
      text
    ),
  );
}

function Rows({ heading, rows }: { heading: string[]; rows: string[][] }) {
  return (
    <div tabIndex={0} className="max-w-full overflow-x-auto rounded-lg border text-sm">
      <table className="data-table whitespace-nowrap">
        <thead>
          <tr>
            {heading.map((cell, index) => (
              <th key={index}>{cell}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Passage({ source: { id, location, passage } }: { source: Source }) {
  const { data, isPending } = useQuery(rpc.sharing.passage.queryOptions({ input: { location, passage }, gcTime: 0 }));
  if (isPending) return <Loading />;
  if (!data) {
    return (
      <>
        <p className={TEXT}>
          <Lines of={passage} />
        </p>
        <p className="text-xs text-faint">Shown as the agent read it.</p>
      </>
    );
  }
  return (
    <div className={`${TEXT} text-muted`}>
      <Lines of={data.before.trim()} />
      <mark key={id} ref={reveal} className="-mx-4 my-4 block rounded-xl bg-accent-soft px-4 py-3 text-ink">
        <Lines of={data.passage} />
      </mark>
      <Lines of={data.after.trim()} />
    </div>
  );
}

/** The cited passage, marked in the text around it where the workspace still has that. */
export function SourceText({ source }: { source: Source }) {
  const table = passageTable(source);
  return (
    <div className="flex flex-col gap-4">
      <p className="text-xs wrap-anywhere text-faint">{sourceName(source)}</p>
      {table ? <Rows {...table} /> : <Passage source={source} />}
      {isWebLink(source.location) && (
        <Button icon={ExternalLink} className="self-start" onClick={() => window.open(source.location)}>
          Open the page
        </Button>
      )}
    </div>
  );
}
