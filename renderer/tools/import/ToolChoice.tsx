import { useState } from 'react';
import { definitionName } from '#shared/tools/describe.ts';
import { commandLine } from '#shared/tools/reach.ts';
import type { ToolDefinition } from '#shared/workspace/tools.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { SearchInput } from '../../ui/Input.tsx';
import { Checkbox } from '../../ui/Toggles.tsx';

function detailOf(tool: ToolDefinition): string {
  if (tool.kind === 'mcp') return tool.url ?? commandLine(tool);
  return tool.description?.split('\n')[0] ?? (tool.kind === 'http' ? tool.url : '');
}

interface ToolChoiceProps {
  tools: ToolDefinition[];
  leftOut: ReadonlySet<string>;
  onChange: (leftOut: ReadonlySet<string>) => void;
}

export function ToolChoice({ tools, leftOut, onChange }: ToolChoiceProps) {
  const [search, setSearch] = useState('');
  const shown = tools.filter((tool) =>
    `${definitionName(tool)} ${detailOf(tool)}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const choose = (some: ToolDefinition[], isChosen: boolean) => {
    const names = some.map(definitionName);
    onChange(new Set(isChosen ? [...leftOut].filter((name) => !names.includes(name)) : [...leftOut, ...names]));
  };
  return (
    <div className="flex flex-col gap-2">
      {tools.length > 1 && (
        <div className="flex gap-2">
          <SearchInput
            label="Filter the list"
            className="flex-1"
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
          <Button onClick={() => choose(shown, true)}>Choose all</Button>
          <Button onClick={() => choose(shown, false)}>Choose none</Button>
        </div>
      )}
      <ul className="max-h-56 divide-y overflow-y-auto rounded-lg border empty:hidden">
        {shown.map((tool) => (
          <li key={definitionName(tool)}>
            <Checkbox
              className="px-3 py-2 hover:bg-hover"
              checked={!leftOut.has(definitionName(tool))}
              onChange={(checked) => choose([tool], checked)}
              label={
                <span className="flex items-center gap-2">
                  {tool.kind === 'http' && <Badge className="w-14 justify-center">{tool.method}</Badge>}
                  <span className="shrink-0 font-mono text-xs font-medium">{definitionName(tool)}</span>
                  <span className="truncate text-muted">{detailOf(tool)}</span>
                </span>
              }
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
