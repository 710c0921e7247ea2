import { CircleAlert, PowerOff } from 'lucide-react';
import { plural } from '#shared/format.ts';
import type { Bundle } from '#shared/workspace/bundle.ts';
import { declaredToolNames, discoversTools } from '#shared/workspace/tools.ts';
import { CheckingNote } from '../../conflicts/CheckingNote.tsx';
import { Badge } from '../../ui/Badge.tsx';
import { FindingBadges } from '../FindingBadges.tsx';
import type { CardData } from '../graph.ts';
import { CardTitle } from './CardTitle.tsx';
import { ObjectIcon } from './ObjectIcon.tsx';

function countTools({ tools }: Bundle): string {
  const count = tools.reduce((sum, tool) => sum + Math.max(1, declaredToolNames(tool).length), 0);
  // An MCP server's tools are known only once it runs.
  if (tools.some(discoversTools)) return `${count}+ tools`;
  return count === 0 ? 'No tools' : plural(count, 'tool');
}

export function BundleCard({ bundle, cases, problems, findings, isOff }: CardData & { bundle: Bundle }) {
  return (
    <div className="flex h-20.5 flex-col justify-between px-3 pt-3 pb-2.5">
      <div className="flex items-center gap-2.5">
        <ObjectIcon bundle={bundle} />
        <div className="min-w-0 flex-1">
          <CardTitle className="leading-4.5" title={bundle.summary}>
            {bundle.name}
          </CardTitle>
          <p className="truncate text-xs leading-4 text-muted">{bundle.owner || 'No owner'}</p>
        </div>
        {isOff && <Badge icon={PowerOff}>Off</Badge>}
      </div>
      <div className="flex h-5 items-center gap-1 text-xs text-faint">
        <span className="flex-1 truncate tabular-nums">
          {countTools(bundle)}
          {cases !== undefined && ` · ${cases === 0 ? 'no cases' : plural(cases, 'case')}`}
        </span>
        {problems[0] && (
          <Badge tone="danger" icon={CircleAlert} title={problems[0].message}>
            Broken cases
          </Badge>
        )}
        <CheckingNote target={{ kind: 'bundle', id: bundle.id }} />
        <FindingBadges findings={findings} form="numbers" />
      </div>
    </div>
  );
}
