import { useMutation, useQueries } from '@tanstack/react-query';
import { Drama } from 'lucide-react';
import { useState } from 'react';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { objectKey } from '#shared/workspace/workspace.ts';
import type { SimulatedUser } from '#shared/workspace/simulated-user.ts';
import type { Case } from '#shared/workspace/suite.ts';
import { SimulatedUserFields } from '../cases/SimulatedUserFields.tsx';
import { api, rpc } from '../client/api.ts';
import { useCommands } from '../client/commands.ts';
import { useKeptDraft } from '../client/kept-drafts.ts';
import { navigate } from '../client/route.ts';
import { saveEverything } from '../client/saving.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { Select } from '../ui/Select.tsx';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import type { ThreadConfig } from './actions.ts';

/** A thread, or the config of one that is yet to be made. */
type Stage = ThreadConfig & { id?: string };

const NOBODY: SimulatedUser = { goal: '' };
const NO_CASE: string = 'none';

async function play({ id, agent, options }: Stage, user: SimulatedUser, intent: string): Promise<void> {
  await saveEverything();
  if (id) return api.threads.simulate({ id, user });
  const created = await api.threads.create({ agent, options, intent });
  // Otherwise an earlier try began the play, and only its answer was lost.
  if (created.eventCount === 0) {
    await api.threads.simulate({ id: created.id, user }).catch(async (error: unknown) => {
      await api.threads.remove({ id: created.id });
      throw error;
    });
  }
  navigate({ screen: 'threads', thread: created.id });
}

/** The agent's cases that have a simulated user. */
function useSimulatedCases(agent: string): (Case & { key: string })[] {
  const uses = useWorkspace().agents.find(({ id }) => id === agent)?.bundles ?? [];
  const owners: ObjectRef[] = [
    { kind: 'agent', id: agent },
    ...uses.map(({ use }) => ({ kind: 'bundle' as const, id: use })),
  ];
  const suites = useQueries({ queries: owners.map((input) => rpc.workspace.suite.queryOptions({ input })) });
  return owners.flatMap((owner, at) =>
    (suites[at]?.data?.cases ?? []).flatMap((each) =>
      each.user ? { ...each, key: `${objectKey(owner)}/${each.id}` } : [],
    ),
  );
}

function ScenarioDialog({ stage, title, onClose }: { stage: Stage; title: string; onClose: () => void }) {
  const [user, setUser] = useKeptDraft(`simulated-user/${stage.agent}`, NOBODY);
  const [caseKey, setCaseKey] = useKeptDraft(`simulated-user/${stage.agent}/case`, NO_CASE);
  const [opening] = useState(() => crypto.randomUUID());
  const known = useSimulatedCases(stage.agent);
  const chosen = known.find(({ key }) => key === caseKey);
  const choose = (key: string) => {
    setCaseKey(key);
    setUser(known.find((each) => each.key === key)?.user ?? NOBODY);
  };
  const options = { ...stage.options, context: chosen?.context ?? stage.options.context, records: chosen?.records };
  const start = useMutation({
    mutationFn: () => play({ ...stage, options }, user, opening + JSON.stringify(user)),
    onSuccess: onClose,
  });
  const caseHint = stage.id ? 'This thread keeps its own records and context.' : 'Its records and context come too.';
  const submit = (
    <Button type="submit" variant="primary" busy={start.isPending} disabled={!user.goal.trim()}>
      Start
    </Button>
  );
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={title}
      description="A model plays them until they are done or you write. Approvals wait for you."
      footer={submit}
      onSubmit={() => start.mutate()}
    >
      {known.length > 0 && (
        <Field label="Start from a case" hint={chosen?.records || chosen?.context ? caseHint : undefined}>
          <Select
            value={chosen?.key ?? NO_CASE}
            options={[{ value: NO_CASE, label: 'None' }, ...known.map(({ key, id }) => ({ value: key, label: id }))]}
            onChange={choose}
          />
        </Field>
      )}
      <SimulatedUserFields user={user} onChange={setUser} />
    </Dialog>
  );
}

export function SimulateUser({ stage }: { stage: Stage }) {
  const [isOpen, setOpen] = useState(false);
  const title = `Let a simulated user ${stage.id ? 'go on' : 'begin'}`;
  useCommands([{ id: 'simulate-user', title, group: 'Thread', icon: Drama, run: () => setOpen(true) }]);
  return (
    <>
      <Button variant="ghost" size="sm" icon={Drama} className="min-w-0 shrink" onClick={() => setOpen(true)}>
        <span className="truncate">{title}</span>
      </Button>
      {isOpen && <ScenarioDialog stage={stage} title={title} onClose={() => setOpen(false)} />}
    </>
  );
}
