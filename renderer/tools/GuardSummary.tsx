import { useQuery } from '@tanstack/react-query';
import { type LucideIcon, MessageSquareQuote, ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import { rpc } from '../client/api.ts';
import { Button } from '../ui/Button.tsx';

const SHOWN_AT_FIRST = 4;

function Rules({ title, icon: Icon, rules }: { title: string; icon: LucideIcon; rules: string[] }) {
  const [showsAll, setShowsAll] = useState(false);
  if (rules.length === 0) return null;
  const shown = showsAll ? rules : rules.slice(0, SHOWN_AT_FIRST);
  return (
    <div className="flex flex-col gap-1.5">
      <p className="text-xs font-medium text-muted">{title}</p>
      <ul aria-label={title} className="flex flex-col gap-1.5 text-xs">
        {shown.map((rule) => (
          <li key={rule} className="flex gap-2">
            <Icon className="mt-px size-3.5 text-muted" />
            <span className="min-w-0 wrap-anywhere">{rule}</span>
          </li>
        ))}
      </ul>
      {shown.length < rules.length && (
        <Button variant="ghost" size="sm" className="self-start" onClick={() => setShowsAll(true)}>
          Show {rules.length - shown.length} more
        </Button>
      )}
    </div>
  );
}

/** Which of a bundle's rules code enforces, and which the model is only asked to follow. */
export function GuardSummary({ bundleId }: { bundleId: string }) {
  const { data } = useQuery(rpc.tools.guards.queryOptions({ input: { bundleId } }));
  if (!data) return null;
  if (data.enforced.length + data.asked.length === 0)
    return <p className="text-xs text-muted">This bundle has no rules yet.</p>;
  return (
    <div className="flex flex-col gap-3">
      <Rules title="Enforced by code" icon={ShieldCheck} rules={data.enforced} />
      <Rules title="Only asked of the model" icon={MessageSquareQuote} rules={data.asked} />
    </div>
  );
}
