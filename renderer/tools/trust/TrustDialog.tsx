import { useMutation } from '@tanstack/react-query';
import { Check, Globe, SquareTerminal } from 'lucide-react';
import type { ConsentRequest } from '#shared/tools/consent.ts';
import { rpc } from '../../app/api.ts';
import { Badge } from '../../ui/Badge.tsx';
import { BundleChip } from '../../ui/BundleChip.tsx';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { nameOf, useWorkspace } from '../../workspace/useWorkspace.ts';
import { EffectBadges } from '../EffectBadges.tsx';

/** Characters that take no room or turn the text round could hide part of a command. */
function visible(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\u2028\u2029]/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`);
}

function Terms({ command, programs, hosts, requests, settings, effects }: ConsentRequest) {
  const rows: [string, string[]][] = [
    ['Runs', command ? [command] : []],
    ['Its code', programs.map(({ path }) => path)],
    ['Sends', requests],
    ['Can reach', hosts],
    ['With', settings],
  ];
  return (
    <dl className="grid grid-cols-[5rem_minmax(0,1fr)] gap-x-2 gap-y-1 text-xs">
      {rows.map(
        ([term, lines]) =>
          lines.length > 0 && (
            <div key={term} className="contents">
              <dt className="text-muted">{term}</dt>
              <dd className="font-mono wrap-anywhere whitespace-pre-wrap">{lines.map(visible).join('\n')}</dd>
            </div>
          ),
      )}
      <dt className="text-muted">Declared as</dt>
      <dd className="flex flex-col gap-1">
        {effects.map((effect) => (
          <span key={effect.tool} className="flex items-center gap-2">
            <EffectBadges {...effect} />
            {effect.tool ?? (effects.length > 1 ? 'every other tool of the server' : 'every tool of the server')}
          </span>
        ))}
      </dd>
    </dl>
  );
}

export default function TrustDialog({ requests, onClose }: { requests: ConsentRequest[]; onClose: () => void }) {
  const workspace = useWorkspace();
  const grant = useMutation(rpc.tools.grant.mutationOptions({ meta: { inlineError: true } }));
  const revoke = useMutation(rpc.tools.revoke.mutationOptions());
  const pending = requests.filter(({ state }) => state !== 'granted');
  const granted = requests.filter(({ state }) => state === 'granted');
  const keysOf = (some: ConsentRequest[]) => ({ keys: some.map(({ key }) => key) });
  return (
    <Dialog
      open
      size="lg"
      title="Commands and hosts"
      description="Allow only what you would run yourself. A command has all your rights on this computer, and what is declared as reading runs without asking, also in evals. Any change asks again."
      onOpenChange={onClose}
      footer={
        <>
          {granted.length > 1 && (
            <Button variant="danger" className="mr-auto" onClick={() => revoke.mutate(keysOf(granted))}>
              Revoke all
            </Button>
          )}
          <Button onClick={onClose}>{pending.length > 0 ? 'Not now' : 'Done'}</Button>
          {pending.length > 0 && (
            <Button variant="primary" busy={grant.isPending} onClick={() => grant.mutate(keysOf(pending), { onSuccess: onClose })}>
              {pending.length > 1 ? `Allow all ${pending.length}` : 'Allow'}
            </Button>
          )}
        </>
      }
    >
      <ErrorNotice error={grant.error} />
      {requests.length === 0 && <p className="text-muted">Nothing in this workspace runs a command or reaches a host.</p>}
      {[...pending, ...granted].map((request) => {
        const { key, bundle, tool, command, state } = request;
        const Icon = command ? SquareTerminal : Globe;
        const change = state === 'granted' ? { label: 'Revoke', action: revoke } : { label: 'Allow', action: grant };
        return (
          <div key={key} role="group" aria-label={tool} className="flex flex-col gap-2 rounded-lg border p-3">
            <div className="flex items-center gap-2">
              <Icon className="text-muted" />
              <span className="truncate font-medium">{tool}</span>
              <BundleChip id={bundle} className="mr-auto text-xs text-muted">
                {nameOf(workspace, { kind: 'bundle', id: bundle })}
              </BundleChip>
              {state === 'changed' && <Badge tone="warning">Changed since you allowed it</Badge>}
              {state === 'granted' && (
                <Badge tone="success" icon={Check}>
                  Allowed
                </Badge>
              )}
              <Button size="sm" aria-label={`${change.label} ${tool}`} onClick={() => change.action.mutate(keysOf([request]))}>
                {change.label}
              </Button>
            </div>
            <Terms {...request} />
          </div>
        );
      })}
    </Dialog>
  );
}
