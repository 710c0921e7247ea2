import { Badge } from '../../ui/Badge.tsx';
import { ProblemNote } from '../../workspace/ProblemNote.tsx';
import type { CardData } from '../graph.ts';
import { CardTitle } from './CardTitle.tsx';
import { ObjectIcon } from './ObjectIcon.tsx';

export function BrokenCard({ target, problems: [problem] }: CardData) {
  return (
    <div className="flex flex-col gap-2 p-3">
      <div className="flex items-center gap-2.5">
        <ObjectIcon />
        <CardTitle className="min-w-0 flex-1">{target.id}</CardTitle>
        <Badge tone="danger">Broken</Badge>
      </div>
      {problem && <ProblemNote problem={problem} className="nodrag" />}
    </div>
  );
}
