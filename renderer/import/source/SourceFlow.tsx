import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import type { SourceRef } from '#shared/api/sourcing.ts';
import { rpc } from '../../client/api.ts';
import { Button } from '../../ui/Button.tsx';
import { Page } from '../../ui/Layout.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Loading } from '../../ui/Progress.tsx';
import { Segmented } from '../../ui/Toggles.tsx';
import { FlowHeader } from '../FlowHeader.tsx';
import { Board } from './Board.tsx';
import { DocumentsForm } from './DocumentsForm.tsx';
import { NeedForm } from './NeedForm.tsx';
import { SourceDialog } from './SourceDialog.tsx';

const KINDS = [
  { value: 'documents', label: 'Documents' },
  { value: 'web', label: 'Web sites' },
] as const;

function NewSource({ onStarted }: { onStarted: (source?: SourceRef) => void }) {
  const [kind, setKind] = useState<(typeof KINDS)[number]['value']>('documents');
  return (
    <Page className="gap-5">
      <div className="flex">
        <Segmented label="Kind of source" value={kind} options={KINDS} onChange={setKind} />
      </div>
      {kind === 'documents' ? <DocumentsForm onStarted={onStarted} /> : <NeedForm onStarted={onStarted} />}
    </Page>
  );
}

/** The work goes on in the engine, so the user can leave this screen and come back. */
export function SourceFlow() {
  const { data: needs = [], isPending, error } = useQuery(rpc.exchange.sourcing.board.queryOptions());
  const [isAdding, setAdding] = useState(false);
  const [opened, setOpened] = useState<SourceRef>();
  if (isPending) return <Loading />;
  const showsForm = isAdding || needs.length === 0;
  const need = needs.find(({ job }) => job.id === opened?.need);
  const source = need?.sources.find(({ site }) => site === opened?.site);
  const started = (added?: SourceRef) => {
    setAdding(false);
    setOpened(added);
  };
  return (
    <>
      <FlowHeader flow="source">
        {needs.length > 0 && (
          <Button icon={showsForm ? undefined : Plus} onClick={() => setAdding(!showsForm)}>
            {showsForm ? 'Back to the board' : 'Add a source'}
          </Button>
        )}
      </FlowHeader>
      <ErrorNotice error={error} />
      {showsForm ? <NewSource onStarted={started} /> : <Board needs={needs} onOpen={setOpened} />}
      {need && source && <SourceDialog need={need} source={source} onClose={() => setOpened(undefined)} />}
    </>
  );
}
