import { resolveBundles, type ConfigFault } from '#shared/config/resolve.ts';
import type { BundleUse } from '#shared/workspace/uses.ts';
import { BundleChip } from '../../ui/BundleChip.tsx';
import { Field } from '../../ui/Field.tsx';
import { Textarea } from '../../ui/Input.tsx';
import { Section } from '../../ui/Layout.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Select } from '../../ui/Select.tsx';
import { useWorkspace } from '../../workspace/useWorkspace.ts';
import { Row } from '../controls/Rows.tsx';
import { ParameterInput } from '../parameters/ParameterInput.tsx';
import { unlessEmpty, withKey } from '../records.ts';
import type { FormProps } from './form.ts';

export function SubagentForm({ tool, address: { bundleId }, set }: FormProps<'subagent'>) {
  const workspace = useWorkspace();
  const bundleOf = (id: string) => workspace.bundles.find((bundle) => bundle.id === id);
  const cycleThrough = (uses: BundleUse[]) => {
    const faults: ConfigFault[] = [];
    resolveBundles(workspace, uses, faults, [bundleId]);
    return faults.find(({ kind }) => kind === 'cycle')?.message;
  };
  const choices = workspace.bundles
    .filter(({ id }) => id !== bundleId && !tool.bundles.some(({ use }) => use === id))
    .map(({ id, name }) => {
      const disabled = cycleThrough([{ use: id }]) !== undefined;
      return { value: id, label: disabled ? `${name} (uses this bundle)` : name, disabled };
    });
  const cycle = cycleThrough(tool.bundles);
  const inherited = Object.keys(bundleOf(bundleId)?.parameters ?? {});
  return (
    <>
      <Field label="Prompt" hint="The sub-agent’s own system prompt. It runs on the model of the agent that calls it.">
        <Textarea className="min-h-28" value={tool.prompt} onChange={({ target }) => set({ prompt: target.value })} />
      </Field>
      <Section title="Bundles" hint="What the sub-agent can do. It shares the run’s files.">
        {cycle && <Notice tone="danger">{cycle}</Notice>}
        {tool.bundles.map((use, index) => {
          const { name = use.use, parameters = {} } = bundleOf(use.use) ?? {};
          return (
            <div key={use.use} className="flex flex-col gap-2 rounded-lg border bg-surface py-1 pr-1 pl-3">
              <Row removeLabel={`Remove ${name}`} onRemove={() => set({ bundles: tool.bundles.toSpliced(index, 1) })}>
                <BundleChip id={use.use} className="h-8 flex-1">
                  {name}
                </BundleChip>
              </Row>
              {Object.entries(parameters).map(([key, parameter]) => (
                <Field key={key} label={key} className="mr-2 mb-2">
                  <ParameterInput
                    parameter={parameter}
                    inherited={inherited}
                    value={use.with?.[key]}
                    onChange={(value) =>
                      set({
                        bundles: tool.bundles.with(index, { ...use, with: unlessEmpty(withKey(use.with, key, value)) }),
                      })
                    }
                  />
                </Field>
              ))}
            </div>
          );
        })}
        {choices.length > 0 && (
          <Select
            aria-label="Add a bundle"
            className="max-w-64"
            value=""
            options={[{ value: '', label: 'Add a bundle…' }, ...choices]}
            onChange={(use) => set({ bundles: [...tool.bundles, { use }] })}
          />
        )}
      </Section>
    </>
  );
}
