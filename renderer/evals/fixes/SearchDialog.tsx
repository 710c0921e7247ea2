import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { SearchRequest } from '#shared/evals/search.ts';
import type { Cap } from '#shared/jobs/job.ts';
import { AGENT_SUITE_ID, SYSTEM_ID } from '#shared/workspace/ids.ts';
import { api, queryClient, rpc } from '../../client/api.ts';
import { navigate } from '../../client/route.ts';
import { Field } from '../../ui/Field.tsx';
import { Select } from '../../ui/Select.tsx';
import { useWorkspace } from '../../workspace/useWorkspace.ts';
import { SpendDialog } from '../run/SpendDialog.tsx';

const WORDS = {
  fix: {
    title: 'Search for a fix',
    description:
      'The agent’s model reads a few failures and proposes small edits. The best is tested on cases that it never saw, and on every suite that the text reaches. Nothing changes until you apply it.',
  },
  trim: {
    title: 'Trim',
    description:
      'Sentences that have a case are left out in turn. Those that no case misses are tested together, on every suite that the text reaches. Nothing changes until you apply it.',
  },
};

export function SearchDialog({ initial, onClose }: { initial: SearchRequest; onClose: () => void }) {
  const [request, setRequest] = useState(initial);
  const { agent } = request;
  const workspace = useWorkspace();
  const own = workspace.agents.find(({ id }) => id === agent);
  const bundles = (own?.bundles ?? []).map(({ use }) => ({
    value: use,
    label: workspace.bundles.find(({ id }) => id === use)?.name ?? use,
  }));
  const texts = [...bundles, { value: SYSTEM_ID, label: 'System prompt' }];
  const start = async (cap: Cap | undefined) => {
    const { id } = await api.evals.startSearch({ ...request, cap });
    await queryClient.invalidateQueries({ queryKey: rpc.evals.searches.key() });
    navigate({ screen: 'evals', agent, run: request.run, tab: 'fixes', search: id });
  };
  return (
    <SpendDialog
      agent={agent}
      {...WORDS[request.goal]}
      action="Start"
      estimate={useQuery(rpc.evals.estimateSearch.queryOptions({ input: request, gcTime: 0 }))}
      onStart={start}
      onClose={onClose}
    >
      {request.goal === 'fix' ? (
        <div className="grid grid-cols-2 gap-3">
          <Field label="Suite to raise">
            <Select
              value={request.suite}
              options={[...bundles, { value: AGENT_SUITE_ID, label: own?.name ?? agent }]}
              onChange={(suite) => setRequest({ ...request, suite })}
            />
          </Field>
          <Field label="Text to edit">
            <Select
              value={request.bundle ?? ''}
              options={[{ value: '', label: 'What harms it, or its own' }, ...texts]}
              onChange={(bundle) => setRequest({ ...request, bundle: bundle || undefined })}
            />
          </Field>
        </div>
      ) : (
        <Field label="Text to trim">
          <Select
            value={request.bundle}
            options={texts}
            onChange={(bundle) => setRequest({ ...request, bundle, keep: [] })}
          />
        </Field>
      )}
    </SpendDialog>
  );
}
