import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { Play, Plus, X } from 'lucide-react';
import { useState } from 'react';
import { isWorkflowKey } from '#shared/evals/subject.ts';
import { type EvalSubject, evalSubjects } from '#shared/evals/subjects.ts';
import { api, rpc } from '../../client/api.ts';
import { saveEverything } from '../../client/saving.ts';
import { ModelNotices } from '../../models/ModelNotices.tsx';
import { ModelPicker } from '../../models/ModelPicker.tsx';
import { ReasoningPicker } from '../../models/ReasoningPicker.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field } from '../../ui/Field.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Select } from '../../ui/Select.tsx';
import { useWorkspace } from '../../workspace/useWorkspace.ts';
import { canStart, Forecast } from '../run/Forecast.tsx';
import { JobOptionsFields, type RunOptions } from '../run/JobOptionsFields.tsx';

const asConfigured = ({ id, model, reasoning }: EvalSubject) => ({ agent: id, model, reasoning });

export function CompareDialog({ agent, onClose }: { agent: EvalSubject; onClose: () => void }) {
  const workspace = useWorkspace();
  // An agent cannot take a workflow's cases, nor a workflow an agent's.
  const agents = evalSubjects(workspace).filter(({ id }) => isWorkflowKey(id) === isWorkflowKey(agent.id));
  const [contenders, setContenders] = useState([agent, agent].map(asConfigured));
  const [options, setOptions] = useState<RunOptions>({});
  const request = { contenders, ...options };
  const areDistinct = new Set(contenders.map((contender) => JSON.stringify(contender))).size === contenders.length;
  const estimate = useQuery(
    rpc.evals.estimateCompare.queryOptions({
      input: request,
      enabled: areDistinct,
      placeholderData: keepPreviousData,
      gcTime: 0,
    }),
  );
  const start = useMutation({
    mutationFn: () => saveEverything().then(() => api.evals.startCompare(request)),
    onSuccess: onClose,
    meta: { inlineError: true },
  });
  const footer = (
    <Button
      type="submit"
      variant="primary"
      icon={Play}
      disabled={!areDistinct || !canStart(estimate)}
      busy={start.isPending}
    >
      Start
    </Button>
  );
  return (
    <Dialog
      open
      size="lg"
      onOpenChange={onClose}
      title="New comparison"
      description="Each row runs the cases that all of them have."
      onSubmit={() => start.mutate()}
      footer={footer}
    >
      {contenders.map((contender, index) => {
        const set = (change: Partial<typeof contender>) =>
          setContenders(contenders.with(index, { ...contender, ...change }));
        return (
          <div
            key={index}
            role="group"
            aria-label={`Contender ${index + 1}`}
            className="grid grid-cols-[1fr_1.5fr_1fr_auto] items-start gap-3"
          >
            <Field label="Config">
              <Select
                disabled={index === 0}
                value={contender.agent}
                options={agents.map(({ id, name }) => ({ value: id, label: name }))}
                onChange={(id) => set(asConfigured(agents.find((other) => other.id === id) ?? agent))}
              />
            </Field>
            <Field label="Model">
              <ModelPicker value={contender.model} onChange={(model) => set({ model })} />
            </Field>
            <Field label="Reasoning">
              <ReasoningPicker
                model={contender.model}
                value={contender.reasoning}
                onChange={(reasoning) => set({ reasoning })}
              />
            </Field>
            <IconButton
              icon={X}
              label="Remove"
              className="mt-6"
              disabled={index === 0 || contenders.length <= 2}
              onClick={() => setContenders(contenders.toSpliced(index, 1))}
            />
            <ModelNotices model={contender.model} level={contender.reasoning} />
          </div>
        );
      })}
      <Button
        size="sm"
        icon={Plus}
        className="self-start"
        onClick={() => setContenders([...contenders, asConfigured(agent)])}
      >
        Add a row
      </Button>
      <JobOptionsFields value={options} onChange={setOptions} />
      {areDistinct ? (
        <Forecast agent={agent.id} estimate={estimate} />
      ) : (
        <p className="text-muted">Give each row its own config, model or reasoning level.</p>
      )}
      <ErrorNotice error={start.error} />
    </Dialog>
  );
}
