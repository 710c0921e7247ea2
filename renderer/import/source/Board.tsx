import { useMutation } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import type { SourceRef } from '#shared/api/sourcing.ts';
import {
  type Need,
  type ProposedSource,
  SOURCE_STAGES,
  type SourceStage,
  sourceStage,
} from '#shared/exchange/sourcing.ts';
import { plural } from '#shared/format.ts';
import { rpc } from '../../client/api.ts';
import { JobBar } from '../../jobs/JobBar.tsx';
import { Badge } from '../../ui/Badge.tsx';
import { IconButton } from '../../ui/Button.tsx';
import { Input } from '../../ui/Input.tsx';
import { Page, Section } from '../../ui/Layout.tsx';
import { RemoveNeed } from './RemoveNeed.tsx';
import { standing } from './standing.ts';

const COLUMNS: Record<SourceStage, { title: string; hint: string }> = {
  proposed: { title: 'Proposed', hint: 'Not fetched until you agree' },
  'pre-review': { title: 'Pre-review', hint: 'Its terms, for you to sign off' },
  test: { title: 'Test', hint: 'Questions written from it' },
  decision: { title: 'Decision', hint: 'Only unclear ones wait for you' },
};

function SourceCard({ source, onOpen }: { source: ProposedSource; onOpen: () => void }) {
  const { label, tone, detail } = standing(source);
  return (
    <button
      type="button"
      onClick={onOpen}
      className="flex flex-col items-start gap-1.5 rounded-lg border bg-surface p-2.5 text-left wrap-anywhere shadow-card hover:bg-hover"
    >
      <span>
        <span className="line-clamp-2 font-medium">{source.name}</span>
        {source.name !== source.site && (
          <span className="text-xs text-muted">
            {source.documents ? plural(source.documents.length, 'document') : source.site}
          </span>
        )}
      </span>
      {detail && <span className="line-clamp-3 text-xs text-muted">{detail}</span>}
      <Badge tone={tone}>{label}</Badge>
    </button>
  );
}

function AddSite({ need }: { need: string }) {
  const [site, setSite] = useState('');
  const add = useMutation(rpc.exchange.sourcing.add.mutationOptions({ onSuccess: () => setSite('') }));
  return (
    <form
      className="mt-auto flex items-center gap-1"
      onSubmit={(event) => {
        event.preventDefault();
        add.mutate({ need, site });
      }}
    >
      <Input
        aria-label="A site of your own"
        placeholder="A site of your own"
        value={site}
        onChange={({ target }) => setSite(target.value)}
      />
      <IconButton type="submit" label="Add the site" icon={Plus} disabled={!site.trim()} />
    </form>
  );
}

interface LaneProps {
  title: string;
  hint?: string;
  needs: Need[];
  /** The need to which a person can add a site. */
  open?: Need;
  onOpen: (source: SourceRef) => void;
}

function Lane({ title, hint, needs, open, onOpen }: LaneProps) {
  const cards = needs.flatMap(({ job, sources }) => sources.map((source) => ({ need: job.id, source })));
  return (
    <Section title={title} hint={hint} actions={open && <RemoveNeed need={open} />}>
      {open && open.job.status !== 'cancelled' && <JobBar job={open.job} />}
      {open?.job.status === 'completed' && cards.length === 0 && (
        <p className="text-muted">The model named no site. Add one of your own.</p>
      )}
      <div className="grid grid-cols-4 gap-3">
        {!open && (
          <p className="col-span-2 grid place-items-center rounded-xl border border-dashed p-4 text-xs text-muted">
            Your own documents go straight to their test.
          </p>
        )}
        {SOURCE_STAGES.slice(open ? 0 : SOURCE_STAGES.indexOf('test')).map((stage) => (
          <div
            key={stage}
            role="group"
            aria-label={COLUMNS[stage].title}
            className="flex min-w-0 flex-col gap-2 rounded-xl border bg-sunken p-2"
          >
            {cards
              .filter(({ source }) => sourceStage(source) === stage)
              .map(({ need, source }) => (
                <SourceCard
                  key={need + source.site}
                  source={source}
                  onOpen={() => onOpen({ need, site: source.site })}
                />
              ))}
            {stage === 'proposed' && open && <AddSite need={open.job.id} />}
          </div>
        ))}
      </div>
    </Section>
  );
}

/** A lane for each need, and one for all documents. */
export function Board({ needs, onOpen }: Pick<LaneProps, 'needs' | 'onOpen'>) {
  const { need: stated = [], onboarding: documents } = Object.groupBy(needs, ({ job }) => job.kind);
  return (
    <Page className="max-w-6xl gap-6 pt-0">
      <ol aria-label="Stages" className="sticky top-0 z-1 -mb-2 grid grid-cols-4 gap-3 border-b bg-app py-3">
        {SOURCE_STAGES.map((stage, index) => (
          <li key={stage} className="text-xs">
            <div className="font-medium">
              {index + 1}. {COLUMNS[stage].title}
            </div>
            <div className="text-muted">{COLUMNS[stage].hint}</div>
          </li>
        ))}
      </ol>
      {stated.map((need) => (
        <Lane key={need.job.id} title={need.name} hint={need.text} needs={[need]} open={need} onOpen={onOpen} />
      ))}
      {documents && <Lane title="Documents" needs={documents} onOpen={onOpen} />}
    </Page>
  );
}
