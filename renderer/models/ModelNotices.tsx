import { DRY_RUN_MODEL, type Reasoning } from '#shared/workspace/agent.ts';
import { FieldNote } from './FieldNote.tsx';
import { useModelDescription } from './useModels.ts';

/** What must be said before a run on this model at this level. In a grid of fields it takes a whole row. */
export function ModelNotices({ model, level }: { model: string; level?: Reasoning }) {
  const described = useModelDescription(model, level);
  if (!described?.notices.length || described.ref === DRY_RUN_MODEL) return null;
  return (
    <div className="col-span-full flex flex-col gap-1.5">
      {described.notices.map((notice) => (
        <FieldNote key={notice}>{notice}</FieldNote>
      ))}
    </div>
  );
}
