import { Bot, Plus, X } from 'lucide-react';
import type { Bundle } from '#shared/workspace/bundle.ts';
import { runCommand } from '../../client/commands.ts';
import { GuardSummary } from '../../tools/GuardSummary.tsx';
import { BundleChip } from '../../ui/BundleChip.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { Input, Textarea } from '../../ui/Input.tsx';
import { ListButton, Section } from '../../ui/Layout.tsx';
import { Switch } from '../../ui/Toggles.tsx';
import { useField } from '../../workspace/useField.ts';
import { toggleBundle, useSwitches } from '../../workspace/useSwitchedOff.ts';
import { useWorkspace } from '../../workspace/useWorkspace.ts';
import { disconnect, select } from '../actions.ts';
import { usersOf } from '../graph.ts';
import { bundlesUsedBy } from '#shared/workspace/tools.ts';

function UsedBy({ id: bundle }: { id: string }) {
  const workspace = useWorkspace();
  const switches = useSwitches();
  const agents = usersOf(workspace, bundle);
  const callers = workspace.bundles.filter(({ tools }) =>
    tools.flatMap(bundlesUsedBy).some(({ use }) => use === bundle),
  );
  if (agents.length + callers.length === 0)
    return <p className="text-xs text-muted">No agent yet. Drag the card onto one.</p>;
  return (
    <ul className="-mx-2">
      {agents.map(({ id, name }) => (
        <li key={id} className="flex items-center gap-1.5">
          <ListButton className="min-w-0" onClick={() => select({ kind: 'agent', id }, bundle)}>
            <Bot className="text-muted" />
            <span className="truncate">{name}</span>
          </ListButton>
          <Switch
            label={`Use in new threads of ${name}`}
            hideLabel
            checked={!switches[id]?.includes(bundle)}
            onChange={() => toggleBundle(bundle, [id])}
          />
          <IconButton
            size="sm"
            icon={X}
            label={`Remove from ${name}`}
            onClick={() => disconnect({ agent: id, bundle })}
          />
        </li>
      ))}
      {callers.map(({ id, name }) => (
        <li key={`bundle/${id}`}>
          <ListButton onClick={() => select({ kind: 'bundle', id })}>
            <BundleChip id={id} className="gap-3 pl-1">
              A sub-agent of {name}
            </BundleChip>
          </ListButton>
        </li>
      ))}
    </ul>
  );
}

export function BundleInspector({ bundle: { id } }: { bundle: Bundle }) {
  const [owner, setOwner] = useField({ kind: 'bundle', id }, 'owner');
  const [summary, setSummary] = useField({ kind: 'bundle', id }, 'summary');
  const add = (
    <Button size="sm" icon={Plus} onClick={() => runCommand('connect')}>
      Add to agent
    </Button>
  );
  return (
    <>
      <div className="flex flex-col gap-3">
        <Field label="Owner">
          <Input
            value={owner ?? ''}
            placeholder="The team to ask"
            onChange={({ target }) => setOwner(target.value || undefined)}
          />
        </Field>
        <Field label="Summary" hint="All that the model sees of an on-demand bundle until it loads it.">
          <Textarea
            value={summary ?? ''}
            className="min-h-12"
            onChange={({ target }) => setSummary(target.value || undefined)}
          />
        </Field>
      </div>
      <Section title="Used by" actions={add}>
        <UsedBy id={id} />
      </Section>
      <div className="empty:hidden">
        <GuardSummary bundleId={id} />
      </div>
    </>
  );
}
