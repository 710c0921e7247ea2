import { Pencil } from 'lucide-react';
import { useState } from 'react';
import { formatCount } from '#shared/format.ts';
import { levelsText, priceText } from '#shared/models/facts-text.ts';
import { DEFAULT_MODEL, DRY_RUN_MODEL } from '#shared/workspace/agent.ts';
import { Button } from '../ui/Button.tsx';
import { Field } from '../ui/Field.tsx';
import { Card, Section } from '../ui/Layout.tsx';
import { ModelDetailsDialog } from './ModelDetailsDialog.tsx';
import { ModelNotices } from './ModelNotices.tsx';
import { ModelPicker } from './ModelPicker.tsx';
import { useModelDescription } from './useModels.ts';

export function ModelDetails() {
  const [ref, setRef] = useState(DEFAULT_MODEL);
  const [isEditing, setEditing] = useState(false);
  const model = useModelDescription(ref);
  if (!model) return null;
  const { levels, contextWindow, price, override } = model;
  const facts = [
    ['Context window', formatCount(contextWindow), override.contextWindow],
    ['Price for a million tokens', price ? priceText(price) : 'unknown', override.price],
    ['Reasoning levels', levelsText(levels), override.levels],
  ] as const;
  return (
    <Section
      title="Model details"
      hint="What the pickers offer and what costs are worked out from. You can correct any of it."
    >
      <Card className="flex flex-col gap-3 p-3.5">
        <div className="flex items-start gap-2">
          <Field label="Details of" className="flex-1">
            <ModelPicker inSettings value={ref} onChange={setRef} />
          </Field>
          <Button
            icon={Pencil}
            className="mt-5.5"
            disabled={model.ref === DRY_RUN_MODEL}
            onClick={() => setEditing(true)}
          >
            Correct
          </Button>
        </div>
        <dl className="grid grid-cols-[auto_auto_auto] justify-between gap-4">
          {facts.map(([name, value, corrected]) => (
            <div key={name}>
              <dt className="text-xs text-muted">{name}</dt>
              <dd className="tabular-nums">
                {value} {corrected !== undefined && <span className="text-xs text-accent">yours</span>}
              </dd>
            </div>
          ))}
        </dl>
        <ModelNotices model={ref} />
      </Card>
      {isEditing && <ModelDetailsDialog model={model} onClose={() => setEditing(false)} />}
    </Section>
  );
}
