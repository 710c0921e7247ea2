import type { ConnectionTest } from '#shared/models/connection.ts';
import { Notice } from '../ui/Notice.tsx';

const TONES = { passed: 'success', warning: 'warning', failed: 'danger' } as const;

export function TestSteps({ test }: { test: ConnectionTest }) {
  return (
    <div className="flex flex-col gap-1.5">
      {test.steps.map(({ title, outcome, detail }) => (
        <Notice key={title} tone={TONES[outcome]} title={title}>
          {detail}
        </Notice>
      ))}
    </div>
  );
}
