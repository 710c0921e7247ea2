import { useIsFetching, useMutation } from '@tanstack/react-query';
import { type Need, type ProposedSource, sourceSlot, withSourceChosen } from '#shared/exchange/sourcing.ts';
import { rpc } from '../../client/api.ts';
import { navigate } from '../../client/route.ts';
import { Button } from '../../ui/Button.tsx';
import { applyEdits, offerUndo } from '../../workspace/applyEdits.ts';
import { useWorkspace } from '../../workspace/useWorkspace.ts';

/** An accepted source is in its bundle. No agent uses it until a person says so. */
export function AcceptedActions({ need, source }: { need: Need; source: ProposedSource }) {
  const { agents, bundles } = useWorkspace();
  const accept = useMutation(rpc.exchange.sourcing.accept.mutationOptions());
  const isReloading = useIsFetching({ queryKey: rpc.workspace.get.key() }) > 0;
  const value = source.documents ? source.name : (source.review?.found?.site ?? source.site);
  const [agent, bundle] = [agents.find(({ id }) => id === need.agent), bundles.find(({ id }) => id === need.bundle)];
  const { parameter = '' } = (bundle && sourceSlot(bundle)) ?? {};
  const choice = bundle?.parameters[parameter];
  if (!bundle || !(source.documents ?? choice?.options?.includes(value))) {
    // The decision can arrive before the bundle that it made.
    if (isReloading) return null;
    return (
      <>
        <p className="mr-auto text-muted">{bundle ? 'It is no longer in its bundle.' : 'Its bundle is gone.'}</p>
        <Button busy={accept.isPending} onClick={() => accept.mutate({ need: need.job.id, site: source.site })}>
          Add it again
        </Button>
      </>
    );
  }
  const use = agent?.bundles.find((one) => one.use === bundle.id);
  const isInUse = use !== undefined && (!choice || (use.with?.[parameter] ?? choice.default) === value);
  const choose = async ({ id, name, bundles: uses }: NonNullable<typeof agent>) => {
    const chosen = choice ? withSourceChosen(uses, bundle.id, parameter, value) : [...uses, { use: bundle.id }];
    const edit = { op: 'set', target: { kind: 'agent', id }, field: 'bundles', value: chosen } as const;
    if (await applyEdits(`Use ${value} in ${name}`, [edit])) offerUndo(`${name} now answers from ${value}`);
  };
  return (
    <>
      <p className="mr-auto min-w-0 text-muted">
        {source.documents ? 'Saved as the bundle' : `It is a value of “${parameter}” in`} {bundle.name}
        {isInUse && `, and ${agent?.name} uses it`}.
      </p>
      <Button onClick={() => navigate({ screen: 'editor', target: { kind: 'bundle', id: bundle.id }, tab: 'cases' })}>
        Open its suite
      </Button>
      {agent && !isInUse && (
        <Button variant="primary" onClick={() => void choose(agent)}>
          {use ? `Switch ${agent.name} to it` : `Use it in ${agent.name}`}
        </Button>
      )}
    </>
  );
}
