import { useState } from 'react';
import type { Finding, FindingPlace } from '#shared/conflicts/finding.ts';
import { type ObjectRef, SYSTEM_ID } from '#shared/workspace/ids.ts';
import { navigate } from '../../client/route.ts';
import { bundleColor } from '../../ui/bundle-color.ts';
import { Button } from '../../ui/Button.tsx';
import { cn } from '../../ui/cn.ts';
import { toneText } from '../../ui/tone.ts';
import { nameOf, useWorkspace } from '../../workspace/useWorkspace.ts';
import { SEVERITY_LOOKS } from '../FindingBadges.tsx';

const FIRST_FEW = 4;

function Quote({ place: { origin, text, start, end }, agent }: { place: FindingPlace; agent?: string }) {
  const target: ObjectRef = origin === SYSTEM_ID ? { kind: 'agent', id: agent ?? '' } : { kind: 'bundle', id: origin };
  const name = nameOf(useWorkspace(), target);
  const reveal = start !== undefined && end !== undefined ? { start, end } : undefined;
  return (
    <button
      type="button"
      className="rounded-r-md border-l-2 px-2 py-1 text-left text-xs hover:bg-hover"
      style={{ borderColor: bundleColor(origin) }}
      onClick={() =>
        navigate({
          screen: 'editor',
          target,
          agent,
          reveal,
          tab: reveal || target.kind === 'agent' ? 'instructions' : 'tools',
        })
      }
    >
      <span className="block font-medium text-muted">{origin === SYSTEM_ID ? `System prompt of ${name}` : name}</span>
      <span className="line-clamp-2 wrap-anywhere">{text}</span>
    </button>
  );
}

/** Each sentence leads to its place in the editor. */
export function FindingList({ findings }: { findings: Finding[] }) {
  const [showsAll, setShowsAll] = useState(false);
  if (findings.length === 0) return null;
  return (
    <>
      <ul className="flex flex-col gap-4">
        {findings.slice(0, showsAll ? undefined : FIRST_FEW).map(({ id, severity, message, places, agents }) => {
          const { icon: Icon, tone } = SEVERITY_LOOKS[severity];
          return (
            <li key={id} className="flex gap-2">
              <Icon role="img" aria-label={severity} className={cn('mt-0.5 size-3.5!', toneText[tone])} />
              <div className="flex min-w-0 flex-1 flex-col gap-1.5">
                <p className="text-xs wrap-anywhere">{message}</p>
                {places.map((place, index) => (
                  <Quote key={index} place={place} agent={agents[0]} />
                ))}
              </div>
            </li>
          );
        })}
      </ul>
      {!showsAll && findings.length > FIRST_FEW && (
        <Button size="sm" variant="ghost" onClick={() => setShowsAll(true)}>
          Show all {findings.length}
        </Button>
      )}
    </>
  );
}
