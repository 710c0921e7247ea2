import { Library, ShieldAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { definitionName } from '#shared/tools/describe.ts';
import type { ToolDefinition } from '#shared/workspace/tools.ts';
import { SearchInput } from '../ui/Input.tsx';
import { ListButton } from '../ui/Layout.tsx';
import { KINDS } from './kinds.ts';
import { isPending, requestsOf, useConsentRequests } from './trust/consent.ts';

const SEARCH_FROM = 12;

/** The index of a tool, or the bundle's reference files. */
export type Selection = number | 'references';

interface ToolListProps {
  bundleId: string;
  tools: ToolDefinition[];
  selection: Selection;
  onSelect: (selection: Selection) => void;
  header: ReactNode;
}

export function ToolList({ bundleId, tools, selection, onSelect, header }: ToolListProps) {
  const [search, setSearch] = useState('');
  const pending = useConsentRequests().filter(isPending);
  const isSearchable = tools.length >= SEARCH_FROM;
  const matches = (tool: ToolDefinition) =>
    !isSearchable || definitionName(tool).toLowerCase().includes(search.trim().toLowerCase());
  return (
    <nav aria-label="Tools" className="flex w-48 shrink-0 flex-col border-r bg-surface @3xl:w-60">
      <div className="flex flex-col gap-2 p-2">
        {header}
        {isSearchable && (
          <SearchInput label="Find a tool" value={search} onChange={({ target }) => setSearch(target.value)} />
        )}
      </div>
      <div className="flex min-h-0 flex-1 flex-col gap-0.5 overflow-y-auto px-2 pb-2">
        {tools.map((tool, index) => {
          const { icon: Icon, label } = KINDS[tool.kind];
          return (
            matches(tool) && (
              <ListButton key={index} selected={index === selection} onClick={() => onSelect(index)}>
                <Icon className="text-muted" />
                <span className="min-w-0 flex-1">
                  <span className="block truncate font-mono text-xs font-medium">{definitionName(tool)}</span>
                  <span className="block truncate text-xs text-muted">{label}</span>
                </span>
                {requestsOf(pending, { bundle: bundleId, tool: definitionName(tool) }).length > 0 && (
                  <ShieldAlert role="img" aria-label="Not allowed yet" className="text-warning" />
                )}
              </ListButton>
            )
          );
        })}
      </div>
      <div className="border-t p-2">
        <ListButton selected={selection === 'references'} onClick={() => onSelect('references')}>
          <Library className="text-muted" />
          Reference files
        </ListButton>
      </div>
    </nav>
  );
}
