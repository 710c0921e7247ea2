import { Badge } from '../../ui/Badge.tsx';
import { ProblemNote } from '../../workspace/ProblemNote.tsx';
import type { CardData } from '../graph.ts';
import { ObjectIcon } from './ObjectIcon.tsx';

export function BrokenCard({ target, problems: [problem] }: CardData) {
  return (
    <div className="flex flex-col gap-2 p-3">
      <div className="flex items-center gap-2.5">
        <ObjectIcon />
        <h2 className="min-w-0 flex-1 truncate font-semibold">{target.id}</h2>
        <Badge tone="danger">Broken</Badge>
      </div>
      {problem && <ProblemNote problem={problem} className="nodrag" />}
    </div>
  );
}
