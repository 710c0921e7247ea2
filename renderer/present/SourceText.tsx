import { useQuery } from '@tanstack/react-query';
import { ExternalLink } from 'lucide-react';
import { sourcePlace } from '#shared/present/citations.ts';
import { isWebLink } from '#shared/present/markdown.ts';
import type { Source } from '#shared/runs/result.ts';
import { rpc } from '../app/api.ts';
import { Button } from '../ui/Button.tsx';
import { Loading } from '../ui/Progress.tsx';

const HEADING = /^#{1,6} +/;
const EMPHASISED_LINE = /^_(.+)_$/;

function reveal(mark: HTMLElement | null): void {
  mark?.scrollIntoView({ block: 'center' });
}

/** A passage can start and end anywhere, so Markdown is not parsed here: only whole lines lose their marks. */
function Lines({ text }: { text: string }) {
  return text.split(/(\n)/).map((line, index) =>
    HEADING.test(line) ? (
      <strong key={index} className="font-semibold">
        {line.replace(HEADING, '')}
      </strong>
    ) : (
      line.replace(EMPHASISED_LINE, '$1')
    ),
  );
}

/** The cited passage, marked in the text around it where the workspace still has that. */
export function SourceText({ source }: { source: Source }) {
  const { location, passage } = source;
  const { data, isPending } = useQuery(rpc.sharing.passage.queryOptions({ input: { location, passage }, gcTime: 0 }));
  if (isPending) return <Loading />;
  return (
    <div className="flex flex-col items-start gap-4">
      <p className="text-xs wrap-anywhere text-faint">{sourcePlace(source)}</p>
      <p className="text-base wrap-anywhere whitespace-pre-wrap text-muted">
        <Lines text={data?.before ?? ''} />
        <mark key={source.id} ref={reveal} className="rounded-sm bg-accent-soft box-decoration-clone py-0.5 text-ink">
          <Lines text={data?.passage ?? passage} />
        </mark>
        <Lines text={data?.after ?? ''} />
      </p>
      {!data && <p className="text-xs text-faint">This is the passage as the tool returned it.</p>}
      {isWebLink(location) && (
        <Button icon={ExternalLink} onClick={() => window.open(location, '_blank', 'noreferrer')}>
          Open the page
        </Button>
      )}
    </div>
  );
}
