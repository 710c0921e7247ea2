import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { ToolAddress } from '#shared/api/tools.ts';
import { fillDeep } from '#shared/config/fill.ts';
import type { JsonObject } from '#shared/json.ts';
import { definitionName, describeTools } from '#shared/tools/describe.ts';
import { reachesOutside } from '#shared/tools/reach.ts';
import { bundleUsages } from '#shared/tools/uses.ts';
import type { ToolDefinition } from '#shared/workspace/tools.ts';
import { api } from '../../app/api.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field } from '../../ui/Field.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Loading } from '../../ui/Progress.tsx';
import { Select } from '../../ui/Select.tsx';
import { Checkbox } from '../../ui/Toggles.tsx';
import { nameOf, useWorkspace } from '../../workspace/useWorkspace.ts';
import { GroupValue } from '../controls/ValueInput.tsx';
import { fieldsOf, schemaIn } from '../input-fields.ts';
import { ConsentNotice, useNeedsConsent } from '../trust/ConsentNotice.tsx';
import { useServerTools } from '../useServerTools.ts';
import { Outcome } from './Outcome.tsx';

interface TryProps {
  tool: ToolDefinition;
  address: ToolAddress;
  onClose: () => void;
}

/** The parameter values to try with: the defaults, or those of an agent that uses the bundle. */
function useValueChoices(bundleId: string) {
  const workspace = useWorkspace();
  const usages = bundleUsages(workspace).filter(({ bundle }) => bundle.id === bundleId);
  return [...new Map(usages.map(({ agent = '', bundle: { values } }) => [agent, values]))].map(([agent, values]) => ({
    value: agent,
    label: agent ? nameOf(workspace, { kind: 'agent', id: agent }) : 'The defaults',
    values,
  }));
}

export function TryDialog({ tool, address, onClose }: TryProps) {
  const [session] = useState(() => crypto.randomUUID());
  const [agent, setAgent] = useState('');
  const [name, setName] = useState<string>();
  const [args, setArgs] = useState<JsonObject>({});
  const [live, setLive] = useState(false);
  const [record, setRecord] = useState(false);
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  const choices = useValueChoices(address.bundleId);
  const needsConsent = useNeedsConsent(address.bundleId, definitionName(tool));
  const server = useServerTools(tool, address, tool.kind === 'mcp' && !needsConsent);
  const filled = fillDeep(tool, choices.find(({ value }) => value === agent)?.values ?? {});
  const tools = describeTools(filled.kind === 'mcp' ? { ...filled, only: filled.only ?? server.data?.tools.map((one) => one.name) } : filled);
  const chosen = tools.find((one) => one.name === name) ?? tools[0];
  const input = server.data?.tools.find((one) => one.name === chosen?.name)?.input ?? chosen?.input ?? {};

  const attempt = useMutation({
    mutationFn: (given: JsonObject) => {
      const { signal } = (running.current = new AbortController());
      const request = { ...address, agent: agent || undefined, name: chosen?.name ?? '', arguments: given, session, live, record };
      // The user's go-ahead for an outside effect holds for one call.
      setLive(false);
      return api.tools.try(request, { signal });
    },
    meta: { inlineError: true },
  });
  const stop = () => {
    running.current?.abort();
    attempt.reset();
  };

  return (
    <Dialog
      open
      size="lg"
      title={`Try ${definitionName(tool)}`}
      description="Call it as the model would, under the same guards."
      onOpenChange={onClose}
      onSubmit={() => attempt.mutate(args)}
      footer={
        <>
          {chosen?.effect === 'external' && tool.kind !== 'canned' && (
            <Checkbox className="mr-auto" label="Really do it, this once" checked={live} onChange={setLive} />
          )}
          {chosen?.effect === 'read' && reachesOutside(tool) && (
            <Checkbox className="mr-auto" label="Record for evals" checked={record} onChange={setRecord} />
          )}
          {attempt.isPending && <Button onClick={stop}>Stop</Button>}
          <Button type="submit" variant="primary" icon={Play} disabled={!chosen} busy={attempt.isPending}>
            {live ? 'Run for real' : 'Run'}
          </Button>
        </>
      }
    >
      {needsConsent && <ConsentNotice bundleId={address.bundleId} tool={definitionName(tool)} />}
      <div className="grid h-96 grid-cols-2 gap-4">
        <div className="-m-1 flex flex-col gap-3 overflow-y-auto p-1 *:shrink-0">
          {choices.length > 1 && choices.some(({ values }) => Object.keys(values).length > 0) && (
            <Field label="With the parameters of">
              <Select value={agent} options={choices.map(({ value, label }) => ({ value, label }))} onChange={setAgent} />
            </Field>
          )}
          {tools.length > 1 && (
            <Field label="Tool">
              <Select
                value={chosen?.name ?? ''}
                options={tools.map((one) => ({ value: one.name, label: one.name }))}
                onChange={(next) => {
                  setName(next);
                  setArgs({});
                }}
              />
            </Field>
          )}
          {server.isLoading && <Loading label="Starting the server" />}
          <ErrorNotice error={!needsConsent && server.error} />
          {fieldsOf(input).length > 0 ? (
            <GroupValue key={chosen?.name} label="input" schema={input} value={args} onChange={(next) => setArgs(schemaIn(next))} />
          ) : (
            chosen && <p className="text-muted">It takes no input.</p>
          )}
        </div>
        <div role="region" aria-label="Result" aria-live="polite" tabIndex={0} className="flex min-w-0 flex-col gap-2 overflow-y-auto border-l pl-4 *:shrink-0">
          {attempt.isIdle && <p className="m-auto text-faint">What the model would get appears here.</p>}
          {attempt.isPending && <Loading label="Running" />}
          <ErrorNotice error={attempt.error} />
          {attempt.data && <Outcome call={attempt.data} showsPassages={tool.kind === 'knowledge' && attempt.data.mode === 'live'} onNext={attempt.mutate} />}
        </div>
      </div>
    </Dialog>
  );
}
