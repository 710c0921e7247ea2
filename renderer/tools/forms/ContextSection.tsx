import { useQuery } from '@tanstack/react-query';
import { useId } from 'react';
import type { ToolAddress } from '#shared/api/tools.ts';
import { objectIn } from '#shared/json.ts';
import { contextBindings, EVERYBODY } from '#shared/tools/context.ts';
import { describeTools } from '#shared/tools/describe.ts';
import { kindFacts, type ToolDefinition } from '#shared/workspace/tools.ts';
import { rpc } from '../../client/api.ts';
import { Section } from '../../ui/Layout.tsx';
import { useWorkspace } from '../../workspace/useWorkspace.ts';
import { NameInput, Suggestions } from '../controls/inputs.tsx';
import { Pairs } from '../controls/Rows.tsx';

const HINTS = {
  argument: 'Fill an argument from the run’s context, such as the signed-in customer. The model cannot see or set it.',
  column: 'Show only the rows in which a column has a value from the run’s context, such as the signed-in customer.',
  label: `Search only the documents whose label has a value from the run’s context. Label every one, with ${EVERYBODY} if it is for all.`,
};

interface ContextSectionProps {
  tool: ToolDefinition;
  address: ToolAddress;
  set: (change: object) => void;
}

export function ContextSection({ tool, address, set }: ContextSectionProps) {
  const listId = useId();
  const { binds } = kindFacts(tool);
  const inUse = useWorkspace().bundles.flatMap(({ tools }) => tools.flatMap(contextBindings).map(([, name]) => name));
  const table = useQuery(
    rpc.tools.table.queryOptions({ input: address, enabled: tool.kind === 'table' && tool.file !== '' }),
  );
  if (!binds) return null;
  const args = describeTools(tool).flatMap(({ input }) => Object.keys(objectIn(input.properties)));
  return (
    <Section title="Context" hint={HINTS[binds]}>
      <Pairs<string>
        noun={`bound ${binds}`}
        pairs={Object.fromEntries(contextBindings(tool))}
        renamesOnLeave={binds === 'label'}
        onChange={(bind) => set({ bind })}
        blank={inUse[0] ?? 'customer'}
        suggestions={{ argument: args, column: table.data?.columns, label: ['customer'] }[binds]}
      >
        {(target, name, setName) => (
          <>
            <span className="flex h-8 shrink-0 items-center text-muted">is the run’s</span>
            <NameInput
              aria-label={`Context value for ${target}`}
              className="flex-1"
              value={name}
              taken={[]}
              list={listId}
              onChange={setName}
            />
          </>
        )}
      </Pairs>
      <Suggestions id={listId} values={[...new Set(inUse)]} />
    </Section>
  );
}
