import { useQuery } from '@tanstack/react-query';
import { Command } from 'cmdk';
import { Check, Plus, Search, Settings2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { splitRef } from '#shared/models/capabilities.ts';
import { factsText } from '#shared/models/facts-text.ts';
import { DEFAULT_MODEL, DRY_RUN_MODEL } from '#shared/workspace/agent.ts';
import { rpc } from '../client/api.ts';
import { navigate } from '../client/route.ts';
import { menuItemClass } from '../ui/Menu.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { useModelDescription, useModelsOverview } from './useModels.ts';

/** OpenRouter alone lists hundreds. The rest are found by typing. */
const MAX_PER_GROUP = 40;

interface RowProps {
  value: string;
  title: string;
  detail?: string;
  mark?: ReactNode;
  onSelect: () => void;
}

function Row({ value, title, detail, mark, onSelect }: RowProps) {
  return (
    <Command.Item value={value} onSelect={onSelect} className={menuItemClass}>
      <span className="min-w-0 flex-1">
        <span className="block truncate">{title}</span>
        {detail && <span className="block truncate text-xs text-muted tabular-nums">{detail}</span>}
      </span>
      {mark}
    </Command.Item>
  );
}

function Group({ name, children }: { name: string; children: ReactNode }) {
  return (
    <Command.Group heading={<span className="block px-2 pt-2 pb-1 text-2xs font-medium text-faint">{name}</span>}>
      {children}
    </Command.Group>
  );
}

interface ModelListProps {
  value: string;
  inSettings?: boolean;
  onChoose: (ref: string) => void;
}

export function ModelList({ value, inSettings, onChoose }: ModelListProps) {
  const [search, setSearch] = useState('');
  const { data: choices = [], error } = useQuery(rpc.models.choices.queryOptions());
  const connections = useModelsOverview().data?.connections.map(({ id }) => id) ?? [];
  const fallback = useModelDescription(DEFAULT_MODEL);
  const typed = search.trim();
  const fits = (text: string) =>
    typed
      .toLowerCase()
      .split(/\s+/)
      .every((word) => text.toLowerCase().includes(word));
  const groups = Map.groupBy(
    choices.filter(({ ref, name, group }) => fits(`${ref} ${name} ${group}`)),
    ({ group }) => group,
  );
  const prefix = splitRef(typed)?.connection;
  const isWholeRef = prefix !== undefined && (connections.includes(prefix) || connections.length === 0);
  const unlisted = (isWholeRef ? [typed] : connections.map((id) => `${id}/${typed}`)).filter(
    (ref) => /^\S+$/.test(typed) && !choices.some((choice) => choice.ref === ref),
  );
  const row = (ref: string) => ({
    value: ref,
    onSelect: () => onChoose(ref),
    mark: ref === value && <Check className="text-accent" />,
  });

  return (
    <Command label="Search models" loop shouldFilter={false} vimBindings={false} defaultValue={value}>
      <div className="flex items-center gap-2 border-b px-3">
        <Search className="text-faint" />
        <Command.Input
          autoFocus
          value={search}
          onValueChange={setSearch}
          placeholder="Search, or type any model’s id"
          className="h-10 min-w-0 flex-1 outline-none placeholder:text-faint"
        />
      </div>
      <ErrorNotice error={error} className="m-2" />
      <Command.List label="Models" className="max-h-80 scroll-py-1 overflow-y-auto p-1">
        <Command.Empty className="p-4 text-center text-muted">Nothing matches. Add a connection first.</Command.Empty>
        {!inSettings && fits(DEFAULT_MODEL) && (
          <Row
            {...row(DEFAULT_MODEL)}
            title="Default"
            detail={`Each user’s own choice. Yours is ${fallback?.name ?? '…'}`}
          />
        )}
        {[...groups].map(([group, rows]) => (
          <Group key={group} name={group}>
            {rows.slice(0, MAX_PER_GROUP).map((choice) => (
              <Row
                key={choice.ref}
                {...row(choice.ref)}
                title={choice.name}
                detail={choice.ref === DRY_RUN_MODEL ? 'Checks wiring, not quality' : factsText(choice)}
              />
            ))}
          </Group>
        ))}
        {unlisted.length > 0 && (
          <Group name="Not listed">
            {unlisted.map((ref) => (
              <Row key={ref} {...row(ref)} title={`Use ${ref}`} mark={<Plus className="text-muted" />} />
            ))}
          </Group>
        )}
        {!inSettings && (
          <Row
            value="settings"
            title="Set up models…"
            mark={<Settings2 className="text-muted" />}
            onSelect={() => navigate({ screen: 'settings', section: 'models' })}
          />
        )}
      </Command.List>
      <p className="border-t px-3 py-1.5 text-2xs text-muted">Prices are US dollars for a million tokens.</p>
    </Command>
  );
}
