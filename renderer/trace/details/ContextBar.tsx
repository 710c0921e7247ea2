import { formatCount, formatPercent } from '#shared/format.ts';
import type { ContextShare, EventOf } from '#shared/runs/events.ts';
import { bundleColor } from '../../ui/bundle-color.ts';
import { BundleLink, Part } from './parts.tsx';

const COLUMNS = { instructions: 'Text', schemas: 'Tools', results: 'Results' } as const;
const RESULTS_ALPHA = 0.5;

const sum = (shares: ContextShare[]) => shares.reduce((total, { tokens }) => total + tokens, 0);

function ownerOf({ part, bundle }: ContextShare): string {
  return bundle ?? (part === 'system' ? 'System prompt' : part === 'history' ? 'Conversation' : 'Studio tools');
}

function fillOf({ part, bundle }: ContextShare): string {
  if (part === 'history') return 'var(--color-line-strong)';
  return bundleColor(bundle, part === 'results' ? RESULTS_ALPHA : 1);
}

/** What fills the window. The split is an estimate, scaled to the total that the provider reported. */
export function ContextBar({ call, reported }: { call: EventOf<'model-call'>; reported: number | undefined }) {
  const shares = call.context.filter(({ tokens }) => tokens > 0);
  const estimated = sum(shares) || 1;
  const total = reported || estimated;
  const owners = [...Map.groupBy(shares, ownerOf)];
  const count = (some: ContextShare[]) => (some.length > 0 ? formatCount((sum(some) * total) / estimated) : '');
  const { contextWindow } = call;
  const used = `${reported ? '' : 'about '}${formatCount(total)} tokens`;
  const title = contextWindow
    ? `Context: ${used} of ${formatCount(contextWindow)} (${formatPercent(total / contextWindow)})`
    : `Context: ${used}, of an unknown window`;
  return (
    <Part title={title}>
      <div role="img" aria-label={title} className="flex h-3 gap-px overflow-hidden rounded">
        {owners.flatMap(([owner, own]) =>
          own.map((share, index) => (
            <div
              key={`${owner}/${index}`}
              title={`${owner}: ${share.part}`}
              className="min-w-0.5"
              style={{ flex: share.tokens, background: fillOf(share) }}
            />
          )),
        )}
      </div>
      <table className="w-full table-fixed text-xs tabular-nums [&_td]:py-0.5 [&_td]:text-right">
        <thead className="text-2xs text-muted">
          <tr className="*:font-normal">
            <th className="w-2/5 text-left">Estimated split</th>
            {[...Object.values(COLUMNS), 'Share'].map((label) => (
              <th key={label} className="text-right">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {owners.map(([owner, own]) => (
            <tr key={owner}>
              <th scope="row" className="text-left font-normal">
                {own[0]?.bundle ? (
                  <BundleLink id={owner} tab="instructions" />
                ) : (
                  <span className="flex items-center gap-1.5">
                    <span className="size-2 rounded-[3px]" style={{ background: own[0] && fillOf(own[0]) }} />
                    {owner}
                  </span>
                )}
              </th>
              <td>{count(own.filter(({ part }) => part !== 'schemas' && part !== 'results'))}</td>
              <td>{count(own.filter(({ part }) => part === 'schemas'))}</td>
              <td>{count(own.filter(({ part }) => part === 'results'))}</td>
              <td className="text-muted">{formatPercent(sum(own) / estimated)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Part>
  );
}
