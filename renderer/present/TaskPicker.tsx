import { useMutation } from '@tanstack/react-query';
import { ArrowRight } from 'lucide-react';
import { useState } from 'react';
import { byTopic, startingValue, taskMessage } from '#shared/present/tasks.ts';
import type { Agent, TaskCard } from '#shared/workspace/agent.ts';
import type { Outgoing } from '../thread/actions.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { Input } from '../ui/Input.tsx';
import { Select } from '../ui/Select.tsx';
import { Composer } from './Composer.tsx';
import { plural } from '#shared/format.ts';
import { workflowsBeside } from '#shared/workflows/resolve.ts';
import { everyStep } from '#shared/workflows/steps.ts';
import type { Workflow } from '#shared/workflows/workflow.ts';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { navigate } from '../client/route.ts';
import { InputsForm } from '../workflows/InputsForm.tsx';

interface TaskFormProps {
  task: TaskCard;
  busy: boolean;
  onStart: (message: string) => void;
  onClose: () => void;
}

function TaskForm({ task, busy, onStart, onClose }: TaskFormProps) {
  const inputs = task.inputs ?? [];
  const [values, setValues] = useState(() => new Map(inputs.map((input) => [input.name, startingValue(input)])));
  const message = taskMessage(task, values);
  const preview = taskMessage(task, new Map([...values].map(([name, value]) => [name, value.trim() ? value : '…'])));
  const isComplete = [...values.values()].every((value) => value.trim());
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={task.title}
      description={task.produces}
      onSubmit={() => isComplete && onStart(message)}
      footer={
        <Button type="submit" size="lg" variant="primary" busy={busy} disabled={!isComplete}>
          Start
        </Button>
      }
    >
      {inputs.map(({ name, label, options }, index) => {
        const value = values.get(name) ?? '';
        const set = (next: string) => setValues(new Map(values).set(name, next));
        return (
          <Field key={index} label={label || name} className="[&_:is(input,select)]:text-base">
            {options?.length ? (
              <Select
                value={value}
                options={options.map((option) => ({ value: option, label: option }))}
                onChange={set}
              />
            ) : (
              <Input value={value} onChange={({ target }) => set(target.value)} />
            )}
          </Field>
        );
      })}
      <p className="rounded-xl bg-accent-soft px-4 py-2.5 text-base wrap-anywhere whitespace-pre-wrap">{preview}</p>
    </Dialog>
  );
}

function TaskButton({
  title,
  produces,
  note,
  onClick,
}: Pick<TaskCard, 'title' | 'produces'> & { note?: string; onClick: () => void }) {
  return (
    <button
      type="button"
      onClick={onClick}
      className="group flex min-h-40 flex-col gap-1 rounded-2xl border bg-surface p-4.5 text-left wrap-anywhere shadow-card transition hover:border-accent/50 hover:shadow-float"
    >
      <span className="text-base/5.5 font-semibold">{title}</span>
      <span className="text-muted">{produces}</span>
      <span className="mt-auto flex w-full items-end justify-between gap-2 pt-3 text-xs text-faint">
        <span>{note}</span>
        <ArrowRight className="transition group-hover:translate-x-0.5 group-hover:text-accent" />
      </span>
    </button>
  );
}

/** Where a presentation starts: the workflows that run the agent, its task cards by topic, and a box for any other request. */
export function TaskPicker({
  agent,
  onStart,
}: {
  agent: Agent;
  onStart: (message: Outgoing, title?: string) => Promise<void>;
}) {
  const [chosen, setChosen] = useState<TaskCard | null>(null);
  const { mutate, isPending } = useMutation({
    mutationFn: ({ text, title }: { text: string; title: string }) => onStart({ text }, title),
  });
  const [workflow, setWorkflow] = useState<Workflow | null>(null);
  const workflows = workflowsBeside(useWorkspace(), agent.id);
  const topics = byTopic(agent.tasks?.filter(({ message }) => message.trim()) ?? []);
  const start = ({ title }: TaskCard, text: string) => void (!isPending && mutate({ text, title }));
  return (
    <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
      <div className="m-auto flex w-full max-w-6xl flex-col gap-10 px-8 pt-4 pb-14">
        <div className="mx-auto flex w-full max-w-2xl flex-col gap-6">
          <h1 className="text-center text-4xl font-semibold tracking-tight">What would you like to do?</h1>
          <Composer
            placeholder={`Ask ${agent.name} anything`}
            draftKey={`new/${agent.id}`}
            onSend={(message) => onStart(message)}
          />
        </div>
        <div className="flex flex-wrap justify-center gap-x-4 gap-y-7">
          {workflows.length > 0 && (
            <section aria-label="Workflows" className="flex max-w-60 flex-[1_1_11rem] flex-col gap-3">
              <h2 className="px-1 font-medium text-muted">Workflows</h2>
              {workflows.map((each) => (
                <TaskButton
                  key={each.id}
                  title={each.name}
                  produces={each.produces ?? each.summary}
                  note={plural(everyStep(each.steps).length, 'step')}
                  onClick={() => setWorkflow(each)}
                />
              ))}
            </section>
          )}
          {topics.map(([topic, tasks]) => (
            <section
              key={topic}
              aria-label={topic || 'Tasks'}
              className="flex max-w-60 flex-[1_1_11rem] flex-col gap-3"
            >
              <h2 className="px-1 font-medium text-muted">{topic || (topics.length > 1 ? 'More' : 'Tasks')}</h2>
              {tasks.map((task, index) => (
                <TaskButton
                  key={index}
                  title={task.title}
                  produces={task.produces}
                  note={task.inputs?.map(({ name, label }) => label || name).join(' · ')}
                  onClick={() => (task.inputs?.length ? setChosen(task) : start(task, task.message))}
                />
              ))}
            </section>
          ))}
        </div>
      </div>
      {workflow && (
        <Dialog
          open
          onOpenChange={() => setWorkflow(null)}
          title={workflow.name}
          description={workflow.summary ?? workflow.produces}
        >
          <InputsForm workflow={workflow} onStarted={(run) => navigate({ screen: 'present', agent: agent.id, run })} />
        </Dialog>
      )}
      {chosen && (
        <TaskForm
          task={chosen}
          busy={isPending}
          onStart={(text) => start(chosen, text)}
          onClose={() => setChosen(null)}
        />
      )}
    </div>
  );
}
