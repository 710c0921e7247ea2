import { useState } from 'react';
import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { listSome } from '#shared/format.ts';
import type { Cap } from '#shared/jobs/job.ts';
import { stepTitle } from '#shared/workflows/steps.ts';
import type { Workflow, WorkflowInput } from '#shared/workflows/workflow.ts';
import { api } from '../client/api.ts';
import { saveEverything } from '../client/saving.ts';
import { useKeptDraft } from '../client/kept-drafts.ts';
import { Button } from '../ui/Button.tsx';
import { Field } from '../ui/Field.tsx';
import { Input, Textarea } from '../ui/Input.tsx';
import { Select } from '../ui/Select.tsx';
import { Checkbox } from '../ui/Toggles.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { DropZone } from '../ui/DropZone.tsx';
import { toBase64 } from '../ui/files.ts';
import { Row } from '../tools/controls/Rows.tsx';
import { Remedy } from '../tools/trust/Remedy.tsx';
import { CapFields } from '../jobs/CapFields.tsx';
import { type ResolvedConfig, withNested } from '#shared/config/resolve.ts';
import { describeTools } from '#shared/tools/describe.ts';
import { workflowConfig } from '#shared/workflows/config.ts';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { discoversTools } from '#shared/workspace/tools.ts';

const NOTHING_TYPED: Record<string, string> = {};

interface ControlProps {
  input: WorkflowInput;
  value: string;
  onChange: (value: string) => void;
}

function Control({ input: { type, options }, value, onChange }: ControlProps) {
  const choices = options?.map(String) ?? (type === 'boolean' ? ['yes', 'no'] : undefined);
  if (choices)
    return (
      <Select
        required
        value={value}
        options={choices.map((choice) => ({ value: choice, label: choice }))}
        onChange={onChange}
      />
    );
  if (type === 'number')
    return <Input required inputMode="decimal" value={value} onChange={({ target }) => onChange(target.value)} />;
  return (
    <Textarea
      placeholder={type === 'list' ? 'One on each line' : undefined}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

function defaultText({ default: value = [] }: WorkflowInput): string {
  return typeof value === 'boolean' ? (value ? 'yes' : 'no') : [value].flat().join('\n');
}

/** A server's tools are known only once it runs. */
function mayActOutside({ bundles }: ResolvedConfig): boolean {
  return withNested(bundles)
    .flatMap(({ tools }) => tools.map(({ definition }) => definition))
    .some((tool) => discoversTools(tool) || describeTools(tool).some(({ effect }) => effect === 'external'));
}

interface InputsFormProps {
  workflow: Workflow;
  /** Offers live effects and a cap. */
  hasOptions?: boolean;
  onStarted: (run: string) => void;
}

/** Asks for a workflow's inputs, and starts a run. */
export function InputsForm({ workflow, hasOptions, onStarted }: InputsFormProps) {
  const [typed, setTyped] = useKeptDraft(`workflow-inputs/${workflow.id}`, NOTHING_TYPED);
  const [chosen, setChosen] = useState<{ input: string; file: File }[]>([]);
  const [live, setLive] = useState(false);
  const [cap, setCap] = useState<Cap>();
  const config = workflowConfig(useWorkspace(), workflow);
  const entries = Object.entries(workflow.inputs);
  const start = useMutation({
    async mutationFn() {
      await saveEverything();
      const files = await Promise.all(
        chosen.map(async ({ input, file }) => ({
          input,
          name: file.name,
          mediaType: file.type,
          base64: await toBase64(file),
        })),
      );
      const inputs = Object.fromEntries(Object.entries(typed).filter(([name]) => Object.hasOwn(workflow.inputs, name)));
      return api.workflows.start({ workflow: workflow.id, inputs, files, live, cap });
    },
    onSuccess({ id }) {
      setTyped(NOTHING_TYPED);
      onStarted(id);
    },
    meta: { inlineError: true },
  });
  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (!start.isPending) start.mutate();
      }}
    >
      {entries.map(([name, input]) => {
        const label = stepTitle({ id: name });
        if (input.type !== 'files')
          return (
            <Field key={name} label={label} hint={input.description}>
              <Control
                input={input}
                value={typed[name] ?? defaultText(input)}
                onChange={(value) => setTyped({ ...typed, [name]: value })}
              />
            </Field>
          );
        const own = chosen.filter((each) => each.input === name);
        const preset =
          own.length === 0 && input.default !== undefined && `Without any: ${listSome(defaultText(input).split('\n'))}`;
        return (
          <div key={name} className="flex flex-col gap-1">
            <DropZone
              multiple
              label={label}
              hint={preset || input.description}
              onFiles={(files) => setChosen([...chosen, ...files.map((file) => ({ input: name, file }))])}
            />
            {own.map((each, index) => (
              <Row
                key={index}
                removeLabel={`Remove ${each.file.name}`}
                onRemove={() => setChosen(chosen.filter((other) => other !== each))}
              >
                <span className="min-w-0 flex-1 truncate pt-1.5">{each.file.name}</span>
              </Row>
            ))}
          </div>
        );
      })}
      {hasOptions && mayActOutside(config) && (
        <Checkbox label="Live: outside effects that you approve really happen" checked={live} onChange={setLive} />
      )}
      {cap && (
        <div className="grid grid-cols-2 gap-3">
          <CapFields cap={cap} onChange={setCap} />
        </div>
      )}
      <ErrorNotice error={start.error} action={start.error && <Remedy message={start.error.message} />} />
      <div className="flex gap-2">
        <Button type="submit" variant="primary" icon={Play} busy={start.isPending}>
          Start
        </Button>
        {hasOptions && !cap && (
          <Button variant="ghost" onClick={() => setCap({})}>
            Set a cap
          </Button>
        )}
      </div>
    </form>
  );
}
