import { skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { ArchiveRestore, CalendarClock, PackageCheck } from 'lucide-react';
import { useState } from 'react';
import { sampleOf } from '#shared/evals/measurements.ts';
import type { ReleaseListing } from '#shared/evals/release.ts';
import { formatMoment, listAll } from '#shared/format.ts';
import type { EvalSubject } from '#shared/evals/subjects.ts';
import { rpc } from '../../client/api.ts';
import { navigate } from '../../client/route.ts';
import { ExportMenu } from '../../import/ExportMenu.tsx';
import { JobBar } from '../../jobs/JobBar.tsx';
import { Badge } from '../../ui/Badge.tsx';
import { BundleChip } from '../../ui/BundleChip.tsx';
import { Button } from '../../ui/Button.tsx';
import { Card, Page, Section } from '../../ui/Layout.tsx';
import { ErrorNotice, Notice } from '../../ui/Notice.tsx';
import { showError } from '../../ui/toast.ts';
import { useCard } from '../card/useCard.ts';
import { Score } from '../figures/Score.tsx';
import { MissingResults } from '../run/MissingResults.tsx';
import { HowToCall } from './HowToCall.tsx';
import { ReleaseDialog } from './ReleaseDialog.tsx';
import { ReleaseDiff } from './ReleaseDiff.tsx';
import { restoreRelease } from './restore-release.ts';
import { isWorkflowKey } from '#shared/evals/subject.ts';

const RECHECK_TONES = { agrees: 'success', differs: 'danger', open: 'warning' } as const;

function ReleaseRow({ agent, release }: { agent: string; release: ReleaseListing }) {
  return (
    <li className="flex items-start gap-4 p-4">
      <div className="flex min-w-0 flex-1 flex-col gap-1.5">
        <p>
          <span className="font-semibold">Release {release.number}</span>
          <span className="ml-2 text-xs text-muted">
            {[formatMoment(release.time), release.model, release.reasoning].filter(Boolean).join(' · ')}
          </span>
        </p>
        {release.doubt && <Notice tone="danger">{release.doubt}</Notice>}
        {release.endpoint && (
          <p className="text-xs wrap-anywhere text-muted">
            Tested at {release.endpoint}
            {release.answeredBy && `, where ${listAll(release.answeredBy)} answered`}
          </p>
        )}
        {release.note && <p className="wrap-anywhere">{release.note}</p>}
        <p className="flex flex-wrap gap-x-5 gap-y-1 text-xs">
          {release.suites.map((suite) => (
            <span key={suite.bundle} className="flex items-center gap-1.5" title={sampleOf(suite)}>
              <BundleChip id={suite.bundle}>{suite.name}</BundleChip>
              <Score {...suite} />
            </span>
          ))}
        </p>
        {release.waivers.map(({ reason, note }) => (
          <p key={reason} className="text-xs text-muted">
            <Badge tone="warning">Waived</Badge> {reason}: “{note}”
          </p>
        ))}
      </div>
      {!isWorkflowKey(agent) && <ExportMenu target={{ kind: 'agent', id: agent }} release={release.number} />}
      <Button size="sm" icon={ArchiveRestore} onClick={() => restoreRelease(agent, release.number).catch(showError)}>
        Restore
      </Button>
    </li>
  );
}

function obstacleToRelease(card: ReturnType<typeof useCard>): string | null {
  if (!card) return 'A release needs a current pass of a leave-one-out eval.';
  return card.released === null
    ? card.releaseBlock
    : 'An engineer can call it as shown below. The next release needs a new eval.';
}

export function ReleasesTab({ agent }: { agent: EvalSubject }) {
  const card = useCard(agent.id);
  const { data, error } = useQuery(rpc.evals.releases.queryOptions({ input: { agent: agent.id } }));
  const [releasing, setReleasing] = useState(false);
  const release = useMutation(rpc.evals.release.mutationOptions());
  const { data: recheck } = useQuery(
    rpc.evals.recheck.queryOptions({ input: card ? { agent: agent.id, run: card.id } : skipToken }),
  );
  const releases = data?.releases ?? [];
  const block = obstacleToRelease(card);
  const released = card?.released ?? null;
  const standing = released === null ? 'Nothing to release now' : `The latest run is release ${released}`;
  return (
    <Page className="max-w-5xl">
      <Card className="flex items-center gap-4 p-4">
        <div className="min-w-0 flex-1">
          <h2 className="text-base font-semibold">{block ? standing : `${agent.name} is ready to release`}</h2>
          <p className="text-muted">
            {block ?? 'A release freezes the config that passed, with its scores and waivers, in one file.'}
          </p>
        </div>
        {releases.length > 0 && (
          <Button
            icon={CalendarClock}
            onClick={() => navigate({ screen: 'schedules', create: { kind: 'eval', id: agent.id } })}
          >
            Watch for drift
          </Button>
        )}
        <Button
          variant="primary"
          icon={PackageCheck}
          disabled={block !== null}
          busy={release.isPending}
          onClick={() => setReleasing(true)}
        >
          Release…
        </Button>
      </Card>
      {recheck && released === null && (
        <>
          <JobBar job={recheck} />
          {recheck.sentence && <Notice tone={RECHECK_TONES[recheck.outcome ?? 'open']}>{recheck.sentence}</Notice>}
          {recheck.outcome === 'open' && (
            <MissingResults job={{ ...recheck, names: card?.names ?? {} }} suites={recheck.suites} />
          )}
        </>
      )}
      {[error, ...(data?.problems ?? [])].map((problem, index) => (
        <ErrorNotice key={index} error={problem} />
      ))}
      {releases.length > 0 && (
        <>
          <Section title="Releases">
            <Card>
              <ul aria-label="Releases" className="divide-y">
                {releases.map((each) => (
                  <ReleaseRow key={each.number} agent={agent.id} release={each} />
                ))}
              </ul>
            </Card>
          </Section>
          <HowToCall agent={agent.id} releases={releases} />
          <ReleaseDiff key={releases.length} agent={agent.id} releases={releases} />
        </>
      )}
      {releasing && (
        <ReleaseDialog
          agent={agent}
          onRelease={(options) => release.mutate({ agent: agent.id, ...options })}
          onClose={() => setReleasing(false)}
        />
      )}
    </Page>
  );
}
