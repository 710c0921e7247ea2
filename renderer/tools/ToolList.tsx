import { Library, ShieldAlert } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { definitionName } from '#shared/tools/describe.ts';
import type { ToolDefinition, ToolKind } from '#shared/workspace/tools.ts';
import { ArrowList } from '../ui/ArrowList.tsx';
import { SearchInput } from '../ui/Input.tsx';
import { ListButton } from '../ui/Layout.tsx';
import { KINDS } from './kinds.ts';
import { isPending, useConsentRequests } from './trust/consent.ts';

const SEARCH_FROM = 12;

/** The index of a tool, or the bundle's reference files. */
export type Selection = number | 'references';

interface ToolRowProps {
  index: number;
  name: string;
  kind: ToolKind;
  isSelected: boolean;
  needsConsent: boolean;
  onSelect: (index: number) => void;
}

/** An imported API has hundreds of rows, and every key typed into the form changes the list of tools. */
const ToolRow = memo(function ToolRow({ index, name, kind, isSelected, needsConsent, onSelect }: ToolRowProps) {
  const { icon: Icon, label } = KINDS[kind];
  return (
    <ListButton selected={isSelected} title={name} onClick={() => onSelect(index)}>
      <Icon className="text-muted" />
      <span className="min-w-0 flex-1">
        <span className="block truncate font-mono text-xs font-medium">{name}</span>
        <span className="block truncate text-xs text-muted">{label}</span>
      </span>
      {needsConsent && <ShieldAlert role="img" aria-label="Not allowed yet" className="text-warning" />}
    </ListButton>
  );
});

interface ToolListProps {
  bundleId: string;
  tools: ToolDefinition[];
  selection: Selection;
  onSelect: (selection: Selection) => void;
  header: ReactNode;
}

export function ToolList({ bundleId, tools, selection, onSelect, header }: ToolListProps) {
  const [search, setSearch] = useState('');
  const pending = useConsentRequests().filter((request) => request.bundle === bundleId && isPending(request));
  const isSearchable = tools.length >= SEARCH_FROM;
  const wanted = isSearchable ? search.trim().toLowerCase() : '';
  return (
    <nav aria-label="Tools" className="flex w-48 shrink-0 flex-col border-r bg-surface @3xl:w-60">
      <div className="flex flex-col gap-2 p-2">
        {header}
        {isSearchable && (
          <SearchInput label="Find a tool" value={search} onChange={({ target }) => setSearch(target.value)} />
        )}
      </div>
      <ArrowList selects className="flex min-h-0 flex-1 flex-col gap-0.5 overflow-y-auto px-2 pb-2">
        {tools.map((tool, index) => {
          const name = definitionName(tool);
          if (!name.toLowerCase().includes(wanted)) return null;
          return (
            <ToolRow
              key={index}
              index={index}
              name={name}
              kind={tool.kind}
              isSelected={index === selection}
              needsConsent={pending.some((request) => request.tool === name)}
              onSelect={onSelect}
            />
          );
        })}
      </ArrowList>
      <div className="border-t p-2">
        <ListButton selected={selection === 'references'} onClick={() => onSelect('references')}>
          <Library className="text-muted" />
          Reference files
        </ListButton>
      </div>
    </nav>
  );
}
