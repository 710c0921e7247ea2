import { useState } from 'react';
import { expectedCall } from '#shared/checks/calls.ts';
import { isJsonObject } from '#shared/json.ts';
import type { ToolDescription } from '#shared/tools/describe.ts';
import type { CheckValue } from '#shared/workspace/suite.ts';
import { GroupValue } from '../tools/controls/ValueInput.tsx';
import { Button } from '../ui/Button.tsx';
import { Select } from '../ui/Select.tsx';

type Call = CheckValue<'calls'>;

export function toolChoices(tools: ToolDescription[]) {
  return tools.map(({ name }) => ({ value: name, label: name }));
}

/** A tool, and optionally some of the arguments that it must get. */
export function CallFields({
  label,
  call,
  tools,
  onChange,
}: {
  label: string;
  call: Call;
  tools: ToolDescription[];
  onChange: (call: Call) => void;
}) {
  const { tool, with: args } = expectedCall(call);
  const [wantsArguments, setWantsArguments] = useState(false);
  const showsArguments = wantsArguments || args !== undefined;
  const input = tools.find(({ name }) => name === tool)?.input;
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-2">
      <div className="flex gap-2">
        <Select
          aria-label={label}
          className="flex-1"
          value={tool}
          options={[{ value: '', label: 'Choose a tool', disabled: true }, ...toolChoices(tools)]}
          onChange={onChange}
        />
        {tool && !showsArguments && (
          <Button variant="ghost" onClick={() => setWantsArguments(true)}>
            With arguments…
          </Button>
        )}
      </div>
      {showsArguments && (
        <div className="flex flex-col gap-2 border-l pl-3">
          <p className="text-xs text-faint">Only the arguments that you fill in are compared.</p>
          <GroupValue
            label="argument"
            schema={{ ...input, required: [] }}
            value={args}
            onChange={(next) => {
              // The fields stay while the last argument is retyped.
              setWantsArguments(true);
              onChange(isJsonObject(next) ? { tool, with: next } : tool);
            }}
          />
        </div>
      )}
    </div>
  );
}
