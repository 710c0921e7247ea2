import { Settings } from 'lucide-react';
import { useId } from 'react';
import { BUILT_IN } from '#shared/models/built-in.ts';
import { navigate } from '../../client/route.ts';
import { useModelsOverview } from '../../models/useModels.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { Input } from '../../ui/Input.tsx';
import { Section } from '../../ui/Layout.tsx';
import { Select } from '../../ui/Select.tsx';
import { Suggestions } from '../controls/inputs.tsx';

/** A provider's list does not say what a model is for, so its name has to. */
const EMBEDDING_NAME = /embed|minilm|mpnet|\b(bge|e5|gte)\b/i;

interface EmbeddingFieldProps {
  /** `connection/model`. */
  value: string | undefined;
  onChange: (ref: string | undefined) => void;
}

/** Where embeddings can be made, each with the models that are known to make them. */
function useEmbeddingSources() {
  const { connections = [], localModels = [] } = useModelsOverview().data ?? {};
  const sources = connections.map(({ id, modelIds }) => ({
    value: id,
    label: id,
    models: modelIds.filter((model) => EMBEDDING_NAME.test(model)),
  }));
  const local = localModels.filter(({ purpose, state }) => purpose === 'embedding' && state.status === 'ready');
  if (local.length === 0) return sources;
  return [{ value: BUILT_IN, label: 'This computer', models: local.map(({ id }) => id) }, ...sources];
}

export function EmbeddingField({ value = '', onChange }: EmbeddingFieldProps) {
  const sources = useEmbeddingSources();
  const listId = useId();
  const [connection = '', ...rest] = value.split('/');
  const model = rest.join('/');
  const modelsOf = (id: string) => sources.find((source) => source.value === id)?.models ?? [];
  const hint = 'Also finds passages that use other words. The documents and each query go to the model you choose.';

  if (sources.length === 0 && !value) {
    return (
      <Section title="Search by meaning" hint={hint}>
        <Button
          icon={Settings}
          className="self-start"
          onClick={() => navigate({ screen: 'settings', section: 'models' })}
        >
          Set up a model
        </Button>
      </Section>
    );
  }
  return (
    <Section title="Search by meaning" hint={hint}>
      <div className="grid gap-3 @md:grid-cols-2">
        <Field label="Connection">
          <Select
            value={connection}
            options={[
              { value: '', label: 'None: search by words only' },
              ...sources.map(({ models, ...option }) => option),
            ]}
            onChange={(id) => onChange(id ? `${id}/${modelsOf(id)[0] ?? ''}` : undefined)}
          />
        </Field>
        {connection && (
          <Field label="Embedding model" error={model ? null : 'Enter the name that the provider gives it.'}>
            <Input
              list={listId}
              spellCheck={false}
              value={model}
              onChange={({ target }) => onChange(`${connection}/${target.value.trim()}`)}
            />
            <Suggestions id={listId} values={modelsOf(connection)} />
          </Field>
        )}
      </div>
    </Section>
  );
}
