import type { ToolAddress } from '#shared/api/tools.ts';
import { describeTool } from '#shared/tools/describe.ts';
import { reachesOutside } from '#shared/tools/reach.ts';
import type { ToolDefinition } from '#shared/workspace/tools.ts';
import { Field } from '../ui/Field.tsx';
import { NameInput } from './controls/inputs.tsx';
import { DescriptionField, InputSection, RepliesSection, RulesSection } from './forms/Behaviour.tsx';
import { FilesForm, KnowledgeForm, TableForm } from './forms/DataForms.tsx';
import { HttpForm } from './forms/HttpForm.tsx';
import { McpForm } from './forms/McpForm.tsx';
import { Recordings } from './forms/Recordings.tsx';
import { ScriptForm } from './forms/ScriptForm.tsx';
import { SubagentForm } from './forms/SubagentForm.tsx';

interface ToolFormProps {
  tool: ToolDefinition;
  address: ToolAddress;
  set: (change: object) => void;
  takenNames: string[];
}

function KindFields({ tool, address, set }: ToolFormProps) {
  const shared = { address, set };
  switch (tool.kind) {
    case 'files':
      return <FilesForm tool={tool} {...shared} />;
    case 'knowledge':
      return <KnowledgeForm tool={tool} {...shared} />;
    case 'table':
      return <TableForm tool={tool} {...shared} />;
    case 'subagent':
      return <SubagentForm tool={tool} {...shared} />;
    case 'http':
      return <HttpForm tool={tool} {...shared} />;
    case 'mcp':
      return <McpForm tool={tool} {...shared} />;
    case 'script':
      return <ScriptForm tool={tool} {...shared} />;
    default:
      return null;
  }
}

export function ToolForm(props: ToolFormProps) {
  const { tool, address, set, takenNames } = props;
  const behaviour =
    tool.kind === 'files' || tool.kind === 'mcp' ? undefined : { definition: tool, described: describeTool(tool), set };
  const hasOwnInput = ['canned', 'script', 'subagent'].includes(tool.kind);
  const canRecord = tool.kind === 'mcp' || behaviour?.described.effect === 'read';
  return (
    <>
      {tool.kind !== 'files' && (
        <div className="flex flex-col gap-3">
          <Field label="Name" className="max-w-80">
            <NameInput value={tool.name} taken={takenNames} onChange={(name) => set({ name })} />
          </Field>
          {behaviour && <DescriptionField {...behaviour} />}
        </div>
      )}
      <KindFields {...props} />
      {behaviour && (
        <>
          {hasOwnInput && <InputSection input={behaviour.described.input} onChange={(input) => set({ input })} />}
          {tool.kind === 'canned' && <RepliesSection {...behaviour} />}
          <RulesSection {...behaviour} />
          {tool.kind !== 'canned' && <RepliesSection {...behaviour} />}
        </>
      )}
      {reachesOutside(tool) && canRecord && <Recordings bundleId={address.bundleId} name={tool.name} />}
    </>
  );
}
