import { resolveBundles } from '#shared/config/resolve.ts';
import { contextNames } from '#shared/tools/context.ts';
import type { ThreadOptions } from '#shared/runs/thread.ts';
import { SYSTEM_ID } from '#shared/workspace/ids.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';
import { ModelNotices } from '../models/ModelNotices.tsx';
import { ModelPicker } from '../models/ModelPicker.tsx';
import { ReasoningPicker } from '../models/ReasoningPicker.tsx';
import { BundleChip } from '../ui/BundleChip.tsx';
import { Field } from '../ui/Field.tsx';
import { Select } from '../ui/Select.tsx';
import { Checkbox, Switch } from '../ui/Toggles.tsx';
import { nameOf, useWorkspace } from '../workspace/useWorkspace.ts';
import type { ThreadConfig } from './actions.ts';
import { ContextFields } from '../tools/ContextFields.tsx';

export function partName(workspace: Workspace, id: string): string {
  return id === SYSTEM_ID ? 'System prompt' : nameOf(workspace, { kind: 'bundle', id });
}

interface ConfigFormProps {
  config: ThreadConfig;
  onChange: (config: ThreadConfig) => void;
  fixedAgent?: boolean;
  /** Also offers live effects and recording. */
  withEffects?: boolean;
}

/** How a thread departs from its agent. Nothing here is saved to the workspace. */
export function ConfigForm({ config, onChange, fixedAgent, withEffects }: ConfigFormProps) {
  const workspace = useWorkspace();
  const agent = workspace.agents.find(({ id }) => id === config.agent);
  const {
    without = [],
    model = agent?.model ?? '',
    reasoning = agent?.reasoning,
    live = false,
    record = false,
    context,
  } = config.options;
  const bound = contextNames(resolveBundles(workspace, agent?.bundles ?? [], []));
  const set = (change: ThreadOptions) => onChange({ ...config, options: { ...config.options, ...change } });
  return (
    <div className="@container flex flex-col gap-3.5">
      {!fixedAgent && (
        <Field label="Agent">
          <Select
            value={config.agent}
            options={workspace.agents.map(({ id, name }) => ({ value: id, label: name }))}
            onChange={(id) => onChange({ agent: id, options: {} })}
          />
        </Field>
      )}
      <div className="grid gap-3 @sm:grid-cols-[3fr_2fr]">
        <Field label="Model">
          <ModelPicker value={model} onChange={(ref) => set({ model: ref === agent?.model ? undefined : ref })} />
        </Field>
        <Field label="Reasoning">
          <ReasoningPicker
            model={model}
            value={reasoning ?? undefined}
            onChange={(level) => set({ reasoning: level === agent?.reasoning ? undefined : (level ?? null) })}
          />
        </Field>
        <ModelNotices model={model} level={reasoning ?? undefined} />
      </div>
      <fieldset className="min-w-0">
        <legend className="mb-1.5 text-xs font-medium text-muted">Switched on</legend>
        <div className="grid gap-x-3 gap-y-1 @xs:grid-cols-2">
          {[SYSTEM_ID, ...new Set(agent?.bundles.map(({ use }) => use))].map((id) => (
            <Checkbox
              key={id}
              label={<BundleChip id={id}>{partName(workspace, id)}</BundleChip>}
              checked={!without.includes(id)}
              onChange={(on) => set({ without: on ? without.filter((other) => other !== id) : [...without, id] })}
            />
          ))}
        </div>
      </fieldset>
      {(bound.length > 0 || context) && (
        <div role="group" aria-label="Context" className="flex flex-col gap-2 border-t pt-3">
          <p className="text-xs text-muted">Context: who the thread is for. The model cannot change it.</p>
          <ContextFields names={bound} context={context} onChange={(next) => set({ context: next })} />
        </div>
      )}
      {withEffects && (
        <div className="flex flex-col gap-2 border-t pt-3">
          <Switch
            label="Let approved outside effects really happen"
            checked={live}
            onChange={(on) => set({ live: on })}
          />
          <Switch
            label="Record live reads for evals to replay"
            checked={record}
            onChange={(on) => set({ record: on })}
          />
        </div>
      )}
    </div>
  );
}
