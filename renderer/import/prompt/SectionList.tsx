import { Bot, CornerLeftUp, Package } from 'lucide-react';
import { type Destination, destinationOf, type Section, type SectionChoices } from '#shared/exchange/split-prompt.ts';
import { plural } from '#shared/format.ts';
import { Input } from '../../ui/Input.tsx';
import { Card } from '../../ui/Layout.tsx';
import { type Choice, Select } from '../../ui/Select.tsx';

const DESTINATIONS: Choice<Destination>[] = [
  { value: 'bundle', label: 'Its own bundle' },
  { value: 'system', label: 'System prompt' },
  { value: 'previous', label: 'Join the one above' },
];
const ICONS = { bundle: Package, system: Bot, previous: CornerLeftUp };

interface SectionListProps {
  sections: Section[];
  choices: SectionChoices;
  onChange: (choices: SectionChoices) => void;
}

export function SectionList({ sections, choices, onChange }: SectionListProps) {
  return (
    <Card role="list" aria-label="Sections" className="divide-y">
      {sections.map((section, index) => {
        const choice = choices[index];
        const set = (change: SectionChoices[number]) => onChange({ ...choices, [index]: { ...choice, ...change } });
        const title = section.heading ?? 'Introduction';
        const to = destinationOf(section, choice);
        const Icon = ICONS[to];
        const lines = section.text.split('\n').filter((line) => line.trim());
        return (
          <div
            key={index}
            role="listitem"
            className="grid grid-cols-[auto_1fr_auto] items-center gap-x-2.5 gap-y-1 px-3 py-2.5"
          >
            <Icon className={to === 'bundle' ? 'text-accent' : 'text-muted'} />
            {to === 'bundle' ? (
              <Input
                aria-label={`Bundle name for ${title}`}
                value={choice?.name ?? title}
                placeholder={title}
                onChange={({ target }) => set({ name: target.value })}
                className="-ml-1.5 border-transparent px-1.25 font-medium hover:border-line-strong"
              />
            ) : (
              <span className="truncate font-medium">{title}</span>
            )}
            <Select
              aria-label={`Where ${title} goes`}
              value={to}
              options={index === 0 ? DESTINATIONS.slice(0, 2) : DESTINATIONS}
              onChange={(next) => set({ to: next })}
              className="w-44"
            />
            <p className="col-start-2 truncate text-xs text-muted">
              {lines
                .slice(section.heading === null ? 0 : 1, 4)
                .join(' · ')
                .replace(/#+ |\*\*/g, '')}
            </p>
            <span className="text-right text-xs text-faint tabular-nums">{plural(lines.length, 'line')}</span>
          </div>
        );
      })}
    </Card>
  );
}
