import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Agent } from '#shared/workspace/agent.ts';
import type { Parameter } from '#shared/workspace/parameters.ts';
import { api } from '../../client/api.ts';
import { saveEverything } from '../../client/saving.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { Input } from '../../ui/Input.tsx';
import { isSubmitKey } from '../../ui/keys.ts';
import { Card } from '../../ui/Layout.tsx';
import { Select } from '../../ui/Select.tsx';
import { applyEdits, offerUndo } from '../../workspace/applyEdits.ts';
import { useField } from '../../workspace/useField.ts';
import { currentWorkspace, useWorkspace } from '../../workspace/useWorkspace.ts';
import { ListInput } from '../controls/inputs.tsx';
import { unlessEmpty, withKey } from '../records.ts';
import { ParameterInput } from './ParameterInput.tsx';
import { parameterEdits } from './rename.ts';

const TYPES = [
  { value: 'text', label: 'Text' },
  { value: 'choice', label: 'Choice' },
  { value: 'number', label: 'Number' },
  { value: 'boolean', label: 'Yes or no' },
] as const;

interface ParameterProps {
  bundleId: string;
  name: string;
  parameter: Parameter;
}

function AgentValue({ agent, bundleId, name, parameter }: ParameterProps & { agent: Agent }) {
  const [uses, setUses] = useField({ kind: 'agent', id: agent.id }, 'bundles');
  const value = uses.find(({ use }) => use === bundleId)?.with?.[name];
  return (
    <Field
      label={`Value in ${agent.name}`}
      error={(value ?? parameter.default) === undefined ? 'Needed, since there is no default.' : null}
    >
      <ParameterInput
        parameter={parameter}
        value={value}
        onChange={(next) =>
          setUses(
            uses.map((use) =>
              use.use === bundleId ? { ...use, with: unlessEmpty(withKey(use.with, name, next)) } : use,
            ),
          )
        }
      />
    </Field>
  );
}

async function renameOrRemove(bundleId: string, from: string, to?: string): Promise<boolean> {
  await saveEverything();
  // A suite that cannot be read cannot be edited either, and need not hold up the rest.
  const suite = await api.workspace.suite({ kind: 'bundle', id: bundleId }).catch(() => null);
  const workspace = currentWorkspace();
  if (!workspace) return false;
  const edits = parameterEdits({ ...workspace, cases: suite?.cases ?? [] }, bundleId, from, to);
  return applyEdits(`${to ? 'Rename' : 'Remove'} the parameter ${from}`, edits);
}

function faultOfName(name: string, taken: string[]): string | null {
  if (!/^[\p{L}_][\p{L}\p{N}_-]*$/u.test(name)) return 'Use letters, digits and _.';
  return taken.includes(name) ? 'This name is taken.' : null;
}

/** A rename reaches other files, so it happens once, when the field is left. */
function NameField({ bundleId, name, taken }: { bundleId: string; name: string; taken: string[] }) {
  const [typed, setTyped] = useState<string>();
  const isChanged = typed !== undefined && typed !== name;
  const problem = isChanged ? faultOfName(typed, taken) : null;
  const commit = async () => {
    if (isChanged && !problem) await renameOrRemove(bundleId, name, typed);
    setTyped(undefined);
  };
  return (
    <Field label="Name" error={problem} className="flex-1">
      <Input
        spellCheck={false}
        className="font-mono text-xs"
        value={typed ?? name}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={commit}
        onKeyDown={(event) => isSubmitKey(event) && event.currentTarget.blur()}
      />
    </Field>
  );
}

export function ParameterCard({
  taken,
  onChange,
  ...props
}: ParameterProps & { taken: string[]; onChange: (change: Partial<Parameter>) => void }) {
  const { bundleId, name, parameter } = props;
  const agents = useWorkspace().agents.filter(({ bundles }) => bundles.some(({ use }) => use === bundleId));
  const setOptions = (texts: string[]) => {
    const options = texts.map((text) => parameter.options?.find((option) => String(option) === text) ?? text);
    onChange({ options, default: options.find((option) => option === parameter.default) ?? options[0] });
  };
  return (
    <Card role="group" aria-label={`Parameter ${name}`} className="flex flex-col gap-3 p-3">
      <div className="flex items-start gap-3">
        <NameField bundleId={bundleId} name={name} taken={taken} />
        <Field label="Type" className="w-32">
          <Select
            value={parameter.type}
            options={TYPES}
            onChange={(type) => onChange({ type, default: undefined, options: undefined })}
          />
        </Field>
        <Field label="Default" className="flex-1">
          <ParameterInput
            parameter={{ ...parameter, default: undefined }}
            value={parameter.default}
            onChange={(value) => onChange({ default: value })}
          />
        </Field>
        <IconButton
          icon={Trash2}
          label={`Remove ${name}`}
          className="mt-5.5"
          onClick={async () => (await renameOrRemove(bundleId, name)) && offerUndo(`Removed ${name}`)}
        />
      </div>
      {parameter.type === 'choice' && (
        <Field label="Options">
          <ListInput
            placeholder="Separated by commas, such as DE, UK, FR"
            value={parameter.options}
            onChange={setOptions}
          />
        </Field>
      )}
      <Field label="Description" hint={`Write {{${name}}} in the instructions, or in any field of a tool.`}>
        <Input
          value={parameter.description ?? ''}
          onChange={({ target }) => onChange({ description: target.value || undefined })}
        />
      </Field>
      {agents.length > 0 && (
        <div className="grid gap-3 border-t pt-3 @md:grid-cols-2 @2xl:grid-cols-3">
          {agents.map((agent) => (
            <AgentValue key={agent.id} agent={agent} {...props} />
          ))}
        </div>
      )}
    </Card>
  );
}
