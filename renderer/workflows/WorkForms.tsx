import { Plus } from 'lucide-react';
import { objectIn, listIn } from '#shared/json.ts';
import { describeTools } from '#shared/tools/describe.ts';
import type { StepsByKind } from '#shared/workflows/steps.ts';
import type { WorkStep } from '#shared/workflows/resolve.ts';
import { asText } from '#shared/workflows/template.ts';
import { Button } from '../ui/Button.tsx';
import { Field } from '../ui/Field.tsx';
import { Select } from '../ui/Select.tsx';
import { Menu, MenuItem } from '../ui/Menu.tsx';
import { Card, Section } from '../ui/Layout.tsx';
import { Checkbox } from '../ui/Toggles.tsx';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { withKey, unlessEmpty } from '../tools/records.ts';
import { Row } from '../tools/controls/Rows.tsx';
import { InputBuilder } from '../tools/controls/InputBuilder.tsx';
import { UseSettings } from '../canvas/inspector/UseSettings.tsx';
import { TemplateField } from './TemplateField.tsx';
import { NamedValues, type FormProps, OtherwiseBox } from './ControlForms.tsx';
import { storeUsedBy } from '#shared/records/stores.ts';
import { ONLY_IN_AGENTS } from '#shared/workflows/faults.ts';

const NEW_FIELDS = { type: 'object', properties: { answer: { type: 'string' } }, required: ['answer'] };

function ExtraBundles({
  step,
  set,
  hint,
}: Pick<FormProps<WorkStep>, 'step'> & { set: (changes: Pick<WorkStep, 'bundles'>) => void; hint: string }) {
  const { bundles } = useWorkspace();
  const uses = step.bundles ?? [];
  const setUses = (next: typeof uses) => set({ bundles: next.length > 0 ? next : undefined });
  const add = (
    <Menu
      trigger={
        <Button size="sm" icon={Plus}>
          Add bundle
        </Button>
      }
    >
      {bundles
        .filter(({ id }) => !uses.some((entry) => entry.use === id))
        .map(({ id, name }) => (
          <MenuItem key={id} onSelect={() => setUses([...uses, { use: id }])}>
            {name}
          </MenuItem>
        ))}
    </Menu>
  );
  return (
    <Section title="Bundles for this step" hint={hint} actions={add}>
      {uses.map((entry, index) => {
        const bundle = bundles.find(({ id }) => id === entry.use);
        return (
          <Card key={entry.use} className="flex flex-col gap-2 p-2.5">
            <Row removeLabel={`Remove ${bundle?.name ?? entry.use}`} onRemove={() => setUses(uses.toSpliced(index, 1))}>
              <p className="min-w-0 flex-1 truncate pt-1.5 font-medium">{bundle?.name ?? entry.use}</p>
            </Row>
            {bundle && <UseSettings bundle={bundle} use={entry} onChange={(next) => setUses(uses.with(index, next))} />}
          </Card>
        );
      })}
    </Section>
  );
}

export function AgentForm({ step, set, before }: FormProps<StepsByKind['agent']>) {
  const options = useWorkspace().agents.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <>
      <Field label="Agent">
        <Select
          value={step.agent}
          options={[{ value: '', label: 'Choose…' }, ...options]}
          onChange={(agent) => set({ agent })}
        />
      </Field>
      <TemplateField
        isLong
        label="Message"
        hint="The agent sees nothing of earlier steps but what you put here."
        names={before}
        value={step.message}
        onChange={(message) => set({ message })}
      />
      <Checkbox
        label="Answer in fields, which later steps can use one by one"
        checked={step.output !== undefined}
        onChange={(isOn) => set({ output: isOn ? NEW_FIELDS : undefined })}
      />
      {step.output && <InputBuilder schema={step.output} onChange={(output) => set({ output })} />}
      <ExtraBundles step={step} set={set} hint="Loaded beside the agent’s own." />
    </>
  );
}

export function ToolCallForm({ step, set, before }: FormProps<StepsByKind['tool']>) {
  const tools = useWorkspace().bundles.flatMap((bundle) =>
    bundle.tools
      .filter(({ kind }) => !ONLY_IN_AGENTS[kind])
      .flatMap(describeTools)
      .map((tool) => ({ tool, bundle, value: `${bundle.id}/${tool.name}`, label: `${bundle.name} › ${tool.name}` })),
  );
  const { tool, bundle } = tools.find(({ value }) => value === step.tool) ?? {};
  const declared = objectIn(tool?.input.properties);
  const given = step.with ?? {};
  const others = Object.fromEntries(Object.entries(given).filter(([name]) => !Object.hasOwn(declared, name)));
  const known = Object.fromEntries(Object.entries(given).filter(([name]) => Object.hasOwn(declared, name)));
  const options = [{ value: '', label: 'Choose…' }, ...tools.map(({ value, label }) => ({ value, label }))];
  return (
    <>
      <Field label="Tool" hint={tool?.policy === 'ask' ? 'Each call waits for approval.' : tool?.description}>
        <Select value={step.tool} options={options} onChange={(next) => set({ tool: next, with: undefined })} />
      </Field>
      {Object.entries(declared).map(([name, schema]) => (
        <TemplateField
          key={name}
          label={listIn(tool?.input.required).includes(name) ? name : `${name} (optional)`}
          hint={asText(objectIn(schema).description)}
          names={before}
          value={asText(given[name])}
          onChange={(text) => set({ with: unlessEmpty(withKey(given, name, text || undefined)) })}
        />
      ))}
      {step.tool && (Object.keys(declared).length === 0 || unlessEmpty(others)) && (
        <NamedValues
          noun="argument"
          names={before}
          values={others}
          onChange={(next) => set({ with: unlessEmpty({ ...known, ...next }) })}
        />
      )}
      {(step.otherwise ?? (tool?.policy === 'ask' || tool?.effect === 'external')) && (
        <OtherwiseBox label="Go on if the call is declined" value={step.otherwise} onChange={set} />
      )}
      {(step.bundles ?? (unlessEmpty(bundle?.parameters ?? {}) || bundle?.tools.some(storeUsedBy))) && (
        <ExtraBundles step={step} set={set} hint="Add the tool’s own bundle to set its parameters." />
      )}
    </>
  );
}
