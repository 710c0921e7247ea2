import { useQuery } from '@tanstack/react-query';
import { hostingNeeds } from '#shared/evals/hosting.ts';
import { subjectKey } from '#shared/evals/subject.ts';
import { evalSubjects, subjectConfig } from '#shared/evals/subjects.ts';
import { inWords } from '#shared/present/story.ts';
import { type Schedule, scheduledObject, scheduleTarget, type TargetKind } from '#shared/schedules/schedule.ts';
import { asText } from '#shared/workflows/template.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';
import { rpc } from '../client/api.ts';
import { ContextFields } from '../tools/ContextFields.tsx';
import { unlessEmpty, withKey } from '../tools/records.ts';
import { Field } from '../ui/Field.tsx';
import { Input, Textarea } from '../ui/Input.tsx';
import { Select } from '../ui/Select.tsx';
import { Checkbox, Segmented } from '../ui/Toggles.tsx';
import { useWorkspace } from '../workspace/useWorkspace.ts';

const KIND_LABELS: Record<TargetKind, string> = { agent: 'Agent', workflow: 'Workflow', eval: 'Eval' };

function candidates(workspace: Workspace, kind: TargetKind): { id: string; name: string }[] {
  return kind === 'eval' ? evalSubjects(workspace) : kind === 'workflow' ? workspace.workflows : workspace.agents;
}

function EvaluatedField({ schedule, onChange }: { schedule: Schedule; onChange: (of: Schedule['of']) => void }) {
  const { eval: agent = '', of = 'release' } = schedule;
  const { data } = useQuery(rpc.evals.releases.queryOptions({ input: { agent } }));
  const options = [
    { value: 'release', label: 'Its latest release, for drift' },
    ...(data?.releases ?? []).map(({ number }) => ({ value: String(number), label: `Release ${number}, for drift` })),
    { value: 'draft', label: 'Its draft, with the quick plan' },
  ];
  return (
    <Field label="Run fresh trials of">
      <Select
        value={String(of)}
        options={options}
        onChange={(next) => onChange(next === 'draft' ? next : Number(next) || undefined)}
      />
    </Field>
  );
}

interface TargetFieldsProps {
  schedule: Schedule;
  /** A follow-up stays with the agent that made it. */
  isFixed: boolean;
  onChange: (schedule: Schedule) => void;
}

export function TargetFields({ schedule, isFixed, onChange }: TargetFieldsProps) {
  const workspace = useWorkspace();
  const { kind, id } = scheduleTarget(schedule);
  const { name, when, cap, inputs = {} } = schedule;
  const set = (change: Partial<Schedule>) => onChange({ ...schedule, ...change });
  const kinds = (Object.keys(KIND_LABELS) as TargetKind[]).map((value) => ({
    value,
    label: KIND_LABELS[value],
    disabled: candidates(workspace, value).length === 0,
  }));
  const choose = (next: TargetKind) => {
    const all = candidates(workspace, next);
    onChange({ name, [next]: (all.find((each) => each.id === id) ?? all[0])?.id, when, cap });
  };
  const workflow = workspace.workflows.find((each) => each.id === schedule.workflow);
  const isKnown = candidates(workspace, kind).some((each) => each.id === id);
  const needs = isKnown ? hostingNeeds(subjectConfig(workspace, subjectKey(scheduledObject(schedule)))) : undefined;
  const bound = needs?.context ?? [];
  return (
    <>
      {!isFixed && (
        <>
          <Segmented label="What runs" value={kind} options={kinds} onChange={choose} />
          <div className="flex flex-col gap-4">
            <Field label={kind === 'eval' ? 'Agent or workflow' : KIND_LABELS[kind]}>
              <Select
                value={id}
                options={candidates(workspace, kind).map((each) => ({ value: each.id, label: each.name }))}
                onChange={(next) =>
                  set({ [kind]: next, inputs: undefined, of: schedule.of === 'draft' ? 'draft' : undefined })
                }
              />
            </Field>
            {kind === 'eval' && <EvaluatedField schedule={schedule} onChange={(of) => set({ of })} />}
          </div>
        </>
      )}
      {kind === 'agent' && (
        <Field label="Message" hint="Each run is a new thread that starts with this.">
          <Textarea value={schedule.message ?? ''} onChange={({ target }) => set({ message: target.value })} />
        </Field>
      )}
      {Object.entries(workflow?.inputs ?? {}).map(([key, input]) => {
        if (input.type === 'files') return null;
        const inLines = (given: unknown) => [given ?? []].flat().map(asText).join('\n');
        const [value, usual] = [inLines(inputs[key]), inLines(input.default)];
        const change = (text: string) => set({ inputs: unlessEmpty(withKey(inputs, key, text || undefined)) });
        const choices = input.type === 'boolean' ? [true, false] : input.options;
        const Text = input.type === 'list' ? Textarea : Input;
        return (
          <Field key={key} label={inWords(key)} hint={input.description}>
            {choices ? (
              <Select
                value={value || usual}
                options={choices.map((each) => ({
                  value: String(each),
                  label: each === true ? 'Yes' : each === false ? 'No' : String(each),
                }))}
                onChange={change}
              />
            ) : (
              <Text placeholder={usual} value={value} onChange={({ target }) => change(target.value)} />
            )}
          </Field>
        );
      })}
      {kind !== 'eval' && (bound.length > 0 || schedule.context) && (
        <div className="grid grid-cols-2 gap-3">
          <ContextFields names={bound} context={schedule.context} onChange={(context) => set({ context })} />
          <p className="col-span-2 -mt-1.5 text-xs text-faint">The run’s context: whom its tools work for.</p>
        </div>
      )}
      {kind !== 'eval' && (needs?.trust || schedule.live) && (
        <Checkbox
          label="Live effects: approved outside calls really happen"
          checked={schedule.live ?? false}
          onChange={(live) => set({ live: live || undefined })}
        />
      )}
    </>
  );
}
