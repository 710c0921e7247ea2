import { useQuery } from '@tanstack/react-query';
import { ArrowRight } from 'lucide-react';
import { useState } from 'react';
import type { ReleaseListing } from '#shared/evals/release.ts';
import { rpc } from '../../client/api.ts';
import { DiffEditor } from '../../monaco/editors.tsx';
import { ArrowList } from '../../ui/ArrowList.tsx';
import { Card, ListButton, Section } from '../../ui/Layout.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Select } from '../../ui/Select.tsx';

const sideOf = (value: string) => (value === 'draft' ? value : Number(value));

export function ReleaseDiff({ agent, releases }: { agent: string; releases: ReleaseListing[] }) {
  const [from, setFrom] = useState(String(releases[0]?.number));
  const [to, setTo] = useState('draft');
  const [label, setLabel] = useState<string>();
  const { data: changes, error } = useQuery(
    rpc.evals.diffReleases.queryOptions({ input: { agent, from: sideOf(from), to: sideOf(to) } }),
  );
  const change = changes?.find((candidate) => candidate.label === label) ?? changes?.[0];
  const options = [
    { value: 'draft', label: 'The draft' },
    ...releases.map(({ number }) => ({ value: String(number), label: `Release ${number}` })),
  ];
  const sides = (
    <>
      <Select aria-label="From" className="w-32" value={from} options={options} onChange={setFrom} />
      <ArrowRight className="text-faint" />
      <Select aria-label="To" className="w-32" value={to} options={options} onChange={setTo} />
    </>
  );
  return (
    <Section title="Differences" actions={sides}>
      <ErrorNotice error={error} />
      {changes?.length === 0 && <Card className="p-6 text-center text-muted">The two are the same.</Card>}
      {change && (
        <Card className="flex h-96 overflow-hidden">
          <ArrowList selects className="w-56 shrink-0 overflow-y-auto border-r p-2">
            {changes?.map((row) => (
              <ListButton key={row.label} selected={row === change} onClick={() => setLabel(row.label)}>
                {row.label}
              </ListButton>
            ))}
          </ArrowList>
          <DiffEditor
            label={change.label}
            language={change.language}
            before={change.before ?? ''}
            after={change.after ?? ''}
            className="flex-1"
          />
        </Card>
      )}
    </Section>
  );
}
