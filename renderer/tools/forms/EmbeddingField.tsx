import { Field } from '../../ui/Field.tsx';
import { Input } from '../../ui/Input.tsx';
import { Section } from '../../ui/Layout.tsx';

export function EmbeddingField({
  value = '',
  onChange,
}: {
  value?: string;
  onChange: (ref: string | undefined) => void;
}) {
  return (
    <Section
      title="Search by meaning"
      hint="Also finds passages that use other words. Their text is sent to this model once."
    >
      <Field label="Embedding model" className="max-w-80">
        <Input
          placeholder="connection/model"
          value={value}
          onChange={({ target }) => onChange(target.value || undefined)}
        />
      </Field>
    </Section>
  );
}
