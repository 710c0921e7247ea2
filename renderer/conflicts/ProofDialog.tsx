import { useMutation, useQuery } from '@tanstack/react-query';
import { FlaskConical } from 'lucide-react';
import { useState } from 'react';
import type { Finding } from '#shared/conflicts/finding.ts';
import type { Proof, ProofAnswer } from '#shared/conflicts/proof.ts';
import { quote } from '#shared/conflicts/wording.ts';
import { formatAge } from '#shared/format.ts';
import { type Cap, isActive } from '#shared/jobs/job.ts';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import { api, rpc } from '../client/api.ts';
import { saveEverything } from '../client/saving.ts';
import { CapFields } from '../jobs/CapFields.tsx';
import { describeUsage, JobBar } from '../jobs/JobBar.tsx';
import { describeSpend } from '../jobs/spend.ts';
import { ModelPicker } from '../models/ModelPicker.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Select } from '../ui/Select.tsx';
import { nameOf, useWorkspace } from '../workspace/useWorkspace.ts';
import { agentsAlone } from './places.ts';

/** Only sentences of instructions can be left out, and only an agent can be run. */
export function canProve(finding: Finding): boolean {
  const { places } = finding;
  return agentsAlone(finding).length > 0 && places.length === 2 && places.every(({ field }) => field);
}

function AnswerCell({ answer }: { answer: ProofAnswer | null }) {
  if (!answer) return <td className="p-3 align-top text-faint">Not run yet</td>;
  const { text, calls, error } = answer;
  return (
    <td className="p-3 align-top wrap-anywhere">
      {calls.length > 0 && <p className="mb-1.5 font-mono text-xs text-muted">Called {calls.join(', ')}</p>}
      <p className="whitespace-pre-wrap">{text || (!error && <span className="text-faint">No answer</span>)}</p>
      {error && <p className="text-danger">{error}</p>}
    </td>
  );
}

function Answers({ proof: { sentences, rows } }: { proof: Proof }) {
  const columns = ['With both', ...sentences.map((sentence) => `Without ${quote(sentence)}`)];
  return (
    <div className="shrink-0 overflow-hidden rounded-lg border">
      <table aria-label="Answers" className="w-full table-fixed text-left">
        <thead>
          <tr className="divide-x">
            {columns.map((column, index) => (
              <th key={index} scope="col" className="px-3 py-2 align-top font-medium wrap-anywhere">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        {rows.map(({ request, answers }) => (
          <tbody key={request}>
            <tr>
              <th scope="rowgroup" colSpan={columns.length} className="border-y bg-sunken px-3 py-2 font-normal">
                <span className="mr-2 text-xs text-muted">Request</span>
                {request}
              </th>
            </tr>
            <tr className="divide-x">
              {answers.map((answer, index) => (
                <AnswerCell key={index} answer={answer} />
              ))}
            </tr>
          </tbody>
        ))}
      </table>
    </div>
  );
}

export function ProofDialog({ finding, onClose }: { finding: Finding; onClose: () => void }) {
  const workspace = useWorkspace();
  const [agent, setAgent] = useState(agentsAlone(finding)[0] ?? '');
  const [chosen, setModel] = useState<string>();
  const [cap, setCap] = useState<Cap>();
  const model = chosen ?? workspace.agents.find(({ id }) => id === agent)?.model ?? DEFAULT_MODEL;
  const pair = { agent, sentences: finding.places.map(({ origin, text, start }) => ({ origin, text, start })) };
  const { data: proof, error } = useQuery(rpc.conflicts.proof.queryOptions({ input: pair, gcTime: 0 }));
  const estimate = useQuery(rpc.conflicts.estimateProof.queryOptions({ input: { ...pair, model }, gcTime: 0 }));
  const start = useMutation({
    mutationFn: () => saveEverything().then(() => api.conflicts.startProof({ ...pair, model, cap })),
    meta: { inlineError: true },
  });
  const footer = (
    <>
      <span className="min-w-0 flex-1 text-muted">
        {estimate.data && `${describeSpend(estimate.data)}. Each use of a tool adds a call.`}
      </span>
      <Button
        variant="primary"
        icon={FlaskConical}
        disabled={!estimate.data || estimate.isError || (!!proof && isActive(proof.job.status))}
        busy={start.isPending}
        onClick={() => start.mutate()}
      >
        {proof ? 'Run again' : 'Run'}
      </Button>
    </>
  );
  return (
    <Dialog
      open
      size="xl"
      onOpenChange={onClose}
      title="Prove it"
      description="The model writes requests that need both sentences. The agent answers each with both and without each, as in an eval, so nothing outside is changed."
      footer={footer}
    >
      <div className="grid grid-cols-[2fr_2fr_1fr_1fr] gap-3">
        <Field label="Agent">
          <Select
            value={agent}
            onChange={setAgent}
            options={agentsAlone(finding).map((id) => ({ value: id, label: nameOf(workspace, { kind: 'agent', id }) }))}
          />
        </Field>
        <Field label="Model">
          <ModelPicker value={model} onChange={setModel} />
        </Field>
        <CapFields cap={cap} onChange={setCap} />
      </div>
      <ErrorNotice error={error ?? estimate.error ?? start.error} />
      {proof && <JobBar job={proof.job} />}
      {proof && proof.rows.length > 0 && <Answers proof={proof} />}
      {proof?.job.status === 'completed' && (
        <p className="text-xs text-muted">
          {proof.job.model}, {formatAge(proof.job.updatedAt)} · {describeUsage(proof.job)}
        </p>
      )}
    </Dialog>
  );
}
