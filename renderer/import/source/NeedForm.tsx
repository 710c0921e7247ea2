import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { sourceSlot } from '#shared/exchange/sourcing.ts';
import type { Cap } from '#shared/jobs/job.ts';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import { rpc } from '../../client/api.ts';
import { useKeptDraft } from '../../client/kept-drafts.ts';
import { CapFields } from '../../jobs/CapFields.tsx';
import { ModelPicker } from '../../models/ModelPicker.tsx';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { Input, Textarea } from '../../ui/Input.tsx';
import { Section } from '../../ui/Layout.tsx';
import { ErrorNotice, Notice } from '../../ui/Notice.tsx';
import { Select } from '../../ui/Select.tsx';
import { useWorkspace } from '../../workspace/useWorkspace.ts';
import { Estimate } from './Estimate.tsx';

const EMPTY = { name: '', text: '' };
const asOption = ({ id, name }: { id: string; name: string }) => ({ value: id, label: name });

export function NeedForm({ onStarted }: { onStarted: () => void }) {
  const { agents, bundles } = useWorkspace();
  const [{ name, text }, setDraft] = useKeptDraft('source-need', EMPTY);
  const [agent, setAgent] = useState(agents[0]?.id ?? '');
  const [bundle, setBundle] = useState('');
  const [model, setModel] = useState(DEFAULT_MODEL);
  const [cap, setCap] = useState<Cap>();
  const propose = useMutation(
    rpc.exchange.sourcing.propose.mutationOptions({
      onSuccess() {
        setDraft(EMPTY);
        onStarted();
      },
      meta: { inlineError: true },
    }),
  );
  if (agents.length === 0)
    return <Notice>Make an agent first: a source is tested on the agent that will use it.</Notice>;
  return (
    <>
      <Section
        title="What must the agent know?"
        hint="A model proposes sites. You agree before one is read, and sign off before it is tested."
      >
        <Field label="The need">
          <Textarea
            className="min-h-24"
            maxLength={2000}
            placeholder="Current VAT rates and filing dates for small businesses in Ireland"
            value={text}
            onChange={({ target }) => setDraft({ name, text: target.value })}
          />
        </Field>
      </Section>
      <div className="grid grid-cols-3 items-start gap-3">
        <Field label="Short name">
          <Input
            placeholder="VAT rules"
            maxLength={100}
            value={name}
            onChange={({ target }) => setDraft({ text, name: target.value })}
          />
        </Field>
        <Field label="Test on the agent">
          <Select value={agent} options={agents.map(asOption)} onChange={setAgent} />
        </Field>
        <Field label="Accepted sites go to">
          <Select
            value={bundle}
            options={[{ value: '', label: 'A new bundle' }, ...bundles.filter(sourceSlot).map(asOption)]}
            onChange={setBundle}
          />
        </Field>
        <Field label="Model that proposes and reviews">
          <ModelPicker value={model} onChange={setModel} />
        </Field>
        <CapFields cap={cap} onChange={setCap} />
      </div>
      <ErrorNotice error={propose.error} />
      <div className="flex items-center gap-3">
        <Button
          variant="primary"
          disabled={!name.trim() || !text.trim()}
          busy={propose.isPending}
          onClick={() => propose.mutate({ name, text, agent, bundle: bundle || undefined, model, cap })}
        >
          Propose sources
        </Button>
        <Estimate of={{ work: 'need', model }} />
      </div>
    </>
  );
}
