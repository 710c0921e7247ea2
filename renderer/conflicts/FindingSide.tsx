import { useMutation, useQuery } from '@tanstack/react-query';
import { ArrowUpRight, Sparkles } from 'lucide-react';
import type { Finding, FindingPlace } from '#shared/conflicts/finding.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { rpc } from '../client/api.ts';
import { describeSpend } from '../jobs/spend.ts';
import { DiffEditor } from '../monaco/editors.tsx';
import { BundleChip } from '../ui/BundleChip.tsx';
import { Button } from '../ui/Button.tsx';
import { Card } from '../ui/Layout.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { useField } from '../workspace/useField.ts';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { describePlace, goToPlace, rangeIn, targetOf, textFieldOf } from './places.ts';
import { quickFixes, rewrite } from './quick-fixes.ts';

const CONTEXT_CHARACTERS = 160;

function InContext({ target, place, mark }: { target: ObjectRef; place: FindingPlace; mark: string }) {
  const [text] = useField(target, textFieldOf(target));
  const { start, end } = rangeIn(text, place) ?? { start: 0, end: 0 };
  const from = Math.max(0, start - CONTEXT_CHARACTERS);
  const to = end && end + CONTEXT_CHARACTERS;
  return (
    <>
      {from > 0 ? text.slice(from, start).replace(/^\w*\s*/, '… ') : text.slice(0, start)}
      <span className={`${mark} text-ink`}>{place.text}</span>
      {to && to < text.length ? text.slice(end, to).replace(/\s*\w*$/, ' …') : text.slice(end, to).trimEnd()}
    </>
  );
}

/** One sentence of a finding among its neighbours, with what can be done about it. */
export function FindingSide({ finding, place, onDone }: { finding: Finding; place: FindingPlace; onDone: () => void }) {
  const { name, owner } = describePlace(useWorkspace(), place);
  const target = targetOf(place);
  const suggestion = useMutation(rpc.conflicts.suggestRewrite.mutationOptions({ meta: { inlineError: true } }));
  const request = { finding, place: finding.places.indexOf(place) };
  const { data: spend } = useQuery(rpc.conflicts.estimateRewrite.queryOptions({ input: request }));
  const suggested = suggestion.data;
  const thenClose = (act: () => void) => () => {
    onDone();
    act();
  };
  return (
    <Card role="region" aria-label={name} className="flex min-w-0 flex-1 basis-0 flex-col">
      <div className="flex h-10 items-center gap-2 border-b pr-1.5 pl-3">
        <BundleChip id={place.origin} className="font-medium">
          {name}
        </BundleChip>
        <span className="min-w-0 flex-1 truncate text-xs text-muted">{owner}</span>
        {target && (
          <Button
            size="sm"
            variant="ghost"
            aria-label={`Open ${name} at this sentence`}
            onClick={thenClose(() => goToPlace(finding, place))}
          >
            Open
            <ArrowUpRight />
          </Button>
        )}
      </div>
      <p
        tabIndex={0}
        className="max-h-72 flex-1 overflow-y-auto p-3 leading-6 wrap-anywhere whitespace-pre-wrap text-faint"
      >
        {target && place.field ? (
          <InContext target={target} place={place} mark={`mark-${finding.severity}`} />
        ) : (
          <span className="text-ink">{place.text}</span>
        )}
      </p>
      {suggested && (
        <div className="border-t">
          <DiffEditor inline label="Suggested rewrite" before={place.text} after={suggested.text} className="h-36" />
          <div className="flex items-center gap-2 px-3 pb-2">
            <span className="min-w-0 flex-1 truncate text-xs text-muted">Suggested by {suggested.model}</span>
            <Button size="sm" variant="primary" onClick={thenClose(() => rewrite(place, suggested.text))}>
              Accept
            </Button>
          </div>
        </div>
      )}
      <ErrorNotice error={suggestion.error} className="mx-2 mb-2" />
      {place.field && (
        <div className="flex flex-wrap gap-1.5 border-t p-2">
          {quickFixes(finding, place).map((fix) => (
            <Button key={fix.title} size="sm" onClick={thenClose(() => fix.apply())}>
              {fix.title}
            </Button>
          ))}
          <Button size="sm" icon={Sparkles} busy={suggestion.isPending} onClick={() => suggestion.mutate(request)}>
            Suggest a rewrite
          </Button>
          {spend && <span className="self-center text-xs text-faint">{describeSpend(spend)}</span>}
        </div>
      )}
    </Card>
  );
}
