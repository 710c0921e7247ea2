import { inMarkdown } from '#shared/present/result-markdown.ts';
import { sourcesOf } from '#shared/present/citations.ts';
import { endOf } from '#shared/runs/ending.ts';
import type { RunEvent } from '#shared/runs/events.ts';
import { sandboxFiles } from '#shared/runs/files.ts';
import { Card } from '../ui/Layout.tsx';
import { Answer } from '../present/Answer.tsx';
import { DownloadButton } from '../trace/details/stored.tsx';
import { ProductDownload } from '../present/Downloads.tsx';

/** What a finished run ends with, and the files that it wrote. */
export function RunResult({ events, title }: { events: RunEvent[]; title: string }) {
  const ending = endOf(events);
  if (ending?.status !== 'completed') return null;
  const [text, sources] = [inMarkdown(ending.value ?? ending.output), sourcesOf(events)];
  return (
    <Card role="group" aria-label="Result" className="flex flex-col gap-3 bg-raised p-4">
      <Answer text={text || 'The run ended with no result.'} title={title} sources={sources} />
      {text && <ProductDownload title={title} text={text} sources={sources} />}
      {sandboxFiles(events)
        .filter(({ by }) => by === 'agent')
        .map(({ path, hash }) => (
          <div key={path} className="flex items-center gap-2 border-t pt-2">
            <span className="min-w-0 flex-1 truncate">{path}</span>
            <DownloadButton hash={hash} name={path} />
          </div>
        ))}
    </Card>
  );
}
