import { useMutation, useQuery } from '@tanstack/react-query';
import { Send } from 'lucide-react';
import { useState } from 'react';
import type { Include } from '#shared/api/sharing.ts';
import { plural } from '#shared/format.ts';
import { api, rpc } from '../client/api.ts';
import { Button } from '../ui/Button.tsx';
import { Field } from '../ui/Field.tsx';
import { Input } from '../ui/Input.tsx';
import { Section } from '../ui/Layout.tsx';
import { ErrorNotice, Notice } from '../ui/Notice.tsx';

export function SendOtlp({ id, include }: { id: string; include: Include }) {
  const saved = useQuery(rpc.sharing.otlpTarget.queryOptions());
  const [typed, setTyped] = useState<{ endpoint?: string; header?: string; value?: string }>({});
  const { endpoint = '', header = '', value = '' } = { ...saved.data, ...typed };
  const send = useMutation({
    meta: { inlineError: true },
    mutationFn: async () => {
      await api.sharing.setOtlpTarget({ endpoint, header, value });
      // A credential belongs to the origin that it was entered for, so it must not linger for the next one.
      setTyped({ endpoint, header });
      return api.sharing.sendOtlp({ id, include });
    },
  });
  const edit = (key: keyof typeof typed) => (event: { target: HTMLInputElement }) =>
    setTyped({ ...typed, [key]: event.target.value });
  const isKept = saved.data?.hasValue && saved.data.endpoint === endpoint && saved.data.header === header;
  return (
    <Section title="Send to a collector">
      <Field label="Endpoint">
        <Input placeholder="http://localhost:4318" value={endpoint} onChange={edit('endpoint')} />
      </Field>
      <div className="flex items-end gap-2">
        <Field label="Header name (optional)" className="flex-1">
          <Input placeholder="Authorization" value={header} onChange={edit('header')} />
        </Field>
        <Field label="Header value" className="flex-1">
          <Input type="password" placeholder={isKept ? 'Kept' : ''} value={value} onChange={edit('value')} />
        </Field>
        <Button icon={Send} busy={send.isPending} disabled={!endpoint.trim()} onClick={() => send.mutate()}>
          Send
        </Button>
      </div>
      <ErrorNotice error={saved.error ?? send.error} />
      {send.data && <Notice tone="success">{`Sent ${plural(send.data.spans, 'span')} to ${send.data.url}.`}</Notice>}
    </Section>
  );
}
