import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { ONBOARDING_QUESTIONS, recommend } from '#shared/exchange/onboarding.ts';
import { type Need, type ProposedSource, reviewedHosts } from '#shared/exchange/sourcing.ts';
import { plural } from '#shared/format.ts';
import { type Cap, isActive } from '#shared/jobs/job.ts';
import { freshId } from '#shared/workspace/ids.ts';
import { rpc } from '../../client/api.ts';
import { CapFields } from '../../jobs/CapFields.tsx';
import { JobBar } from '../../jobs/JobBar.tsx';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Field } from '../../ui/Field.tsx';
import { download } from '../../ui/files.ts';
import { Input, NumberInput } from '../../ui/Input.tsx';
import { Section } from '../../ui/Layout.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { useSteady } from '../../ui/useSteady.ts';
import { Notes } from '../Notes.tsx';
import { AcceptedActions } from './AcceptedActions.tsx';
import { Candidates } from './CandidateList.tsx';
import { Estimate } from './Estimate.tsx';
import { PreReviewFindings } from './PreReviewFindings.tsx';
import { RemoveNeed } from './RemoveNeed.tsx';
import { rejectionReport } from './report.ts';
import { DECISION_SHOWN } from './standing.ts';

const { least, most } = ONBOARDING_QUESTIONS;
const USUAL_QUESTIONS = 10;

const TONES = { accepted: 'success', redo: 'warning', rejected: 'danger' } as const;

function verdictTitle({ decision, documents }: ProposedSource): string {
  if (!decision) return 'Review the unclear cases';
  if (decision.verdict === 'redo')
    return documents
      ? 'Change the agent or the model, then add the documents again'
      : 'Change the agent, then redo the test';
  return `${DECISION_SHOWN[decision.verdict].label} by ${decision.by === 'test' ? 'its test' : 'a person'}`;
}

function Verdict({ source }: { source: ProposedSource }) {
  const { decision, test } = source;
  if (!decision && test?.job.status !== 'completed') return null;
  const reasons = decision?.reasons ?? (test ? recommend(test).reasons : []);
  const redone = test?.wasRedone
    ? ['The first round left too few questions, so it was redone with more passages.']
    : [];
  return (
    <Notice tone={decision ? TONES[decision.verdict] : 'warning'} title={verdictTitle(source)}>
      {[...reasons, ...redone].join('\n')}
    </Notice>
  );
}

export function SourceDialog({ need, source, onClose }: { need: Need; source: ProposedSource; onClose: () => void }) {
  const { site, name, reason, documents, review, signOff, test, decision } = source;
  const [note, setNote] = useState('');
  const [questions, setQuestions] = useState<number | undefined>(USUAL_QUESTIONS);
  const [cap, setCap] = useState<Cap>();
  const calls = rpc.exchange.sourcing;
  const preReview = useMutation(calls.preReview.mutationOptions());
  const startTest = useMutation(calls.test.mutationOptions());
  const reviewCase = useMutation(calls.reviewCase.mutationOptions());
  const accept = useMutation(calls.accept.mutationOptions());
  const reject = useMutation(calls.reject.mutationOptions({ onSuccess: onClose }));

  const [ref, { model }] = [{ need: need.job.id, site }, need.job];
  const { job } = test ?? review ?? {};
  const isAccepted = decision?.verdict === 'accepted';
  const isRejected = decision?.verdict === 'rejected';
  const next =
    isAccepted || documents || (job && isActive(job.status)) ? null : review?.found?.site ? 'site-test' : 'pre-review';
  // The sign-off appears by itself, where the button for the pre-review stood.
  const isSteady = useSteady(String(next));
  const count = questions ?? USUAL_QUESTIONS;
  const saveReport = (reasons: string[]) =>
    download(`${freshId(name, [])}-rejected.md`, rejectionReport(source, reasons, model));
  const origin = reason ? `${site}, proposed by ${model}: ${reason}` : `Added for ${need.name}.`;

  const actions = (
    <>
      {decision && isRejected && test?.job.status === 'completed' && (
        <Button onClick={() => saveReport([...decision.reasons, ...recommend(test).reasons])}>Save a report</Button>
      )}
      {!isRejected && <Button onClick={() => reject.mutate({ ...ref, reason: note })}>Reject</Button>}
      {test?.job.status === 'completed' && (
        <Button busy={accept.isPending} onClick={() => accept.mutate(ref)}>
          Accept anyway
        </Button>
      )}
      {next === 'pre-review' && (
        <Button variant="primary" busy={preReview.isPending} onClick={() => preReview.mutate({ ...ref, cap })}>
          {review ? 'Pre-review again' : 'Agree and pre-review'}
        </Button>
      )}
      {next === 'site-test' && (
        <Button
          variant={!signOff && review?.found?.advice === 'go' ? 'primary' : 'secondary'}
          disabled={!isSteady}
          busy={startTest.isPending}
          onClick={() => startTest.mutate({ ...ref, questions: count, cap, signOff: signOff ? undefined : note })}
        >
          {signOff ? 'Redo the test' : 'Sign off and test'}
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      open
      size="lg"
      onOpenChange={onClose}
      title={name}
      description={documents ? `${plural(documents.length, 'document')}, with questions written by ${model}.` : origin}
      className="gap-5"
      footer={
        <>
          {documents && (
            <div className={isAccepted ? undefined : 'mr-auto'}>
              <RemoveNeed need={need} />
            </div>
          )}
          {isAccepted ? <AcceptedActions need={need} source={source} /> : actions}
        </>
      }
    >
      <Verdict source={source} />
      {job && <JobBar job={job} />}
      {test && (
        <Notes tone="warning" title="Left out" notes={test.unreadable.map((one) => `${one.document}: ${one.reason}`)} />
      )}
      {test && (
        <Candidates
          candidates={test.candidates}
          onReview={isAccepted ? undefined : (one) => reviewCase.mutate({ ...ref, ...one })}
        />
      )}
      {review?.found && <PreReviewFindings found={review.found} signOff={signOff} />}
      {next && (
        <Section
          title={next === 'pre-review' ? 'Next: the pre-review' : signOff ? 'Another test' : 'Next: the test'}
          hint={
            next === 'pre-review'
              ? `It fetches the robots rules, front page and terms of ${reviewedHosts(site).join(' and ')}. A model can make up an address, so check it first.`
              : `The agent reads ${review?.found?.site} to answer questions from its pages. If it passes, the site is allowed and added to the bundle “${need.bundle}”.`
          }
        >
          <div className="flex items-start gap-3 *:w-26 *:shrink-0">
            <Field label="Note on your decision" className="grow">
              <Input
                maxLength={2000}
                placeholder="Optional"
                value={note}
                onChange={({ target }) => setNote(target.value)}
              />
            </Field>
            {next === 'site-test' && (
              <Field label="Questions">
                <NumberInput min={least} max={most} value={questions} onChange={setQuestions} />
              </Field>
            )}
            <CapFields cap={cap} onChange={setCap} />
          </div>
          {next === 'pre-review' ? (
            <Estimate of={{ work: next, model }} />
          ) : (
            <Estimate of={{ work: next, model, agent: need.agent, questions: count }}>
              Twice that if too few questions are fair.
            </Estimate>
          )}
        </Section>
      )}
    </Dialog>
  );
}
