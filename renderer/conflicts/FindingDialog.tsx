import { BellOff, FlaskConical, Plus } from 'lucide-react';
import { useState } from 'react';
import type { Finding } from '#shared/conflicts/finding.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Notice } from '../ui/Notice.tsx';
import { applyEdits, offerUndo } from '../workspace/applyEdits.ts';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { DismissDialog } from './DismissDialog.tsx';
import { FindingSide } from './FindingSide.tsx';
import { agentsAlone, agentNames, SEVERITY_LOOK, SOURCE_LABELS } from './places.ts';
import { canProve, ProofDialog } from './ProofDialog.tsx';

/** The request becomes a case of the first agent in which the sentences meet. */
async function addExample(finding: Finding): Promise<void> {
  const [{ id, example, places }, [agent]] = [finding, agentsAlone(finding)];
  if (!agent) return;
  const expect = places.map(({ text }) => ({ judge: `The answer follows this instruction: ${text}` }));
  const cases = [{ id: `conflict-${id.slice(0, 8)}`, input: example, expect }];
  const isSaved = await applyEdits('Add a case', [{ op: 'add-cases', target: { kind: 'agent', id: agent }, cases }]);
  if (isSaved) offerUndo('Added the request to the agent’s own suite');
}

export function FindingDialog({
  finding,
  dismissing: startsDismissing = false,
  onClose,
}: {
  finding: Finding;
  dismissing?: boolean;
  onClose: () => void;
}) {
  const workspace = useWorkspace();
  const [dismissing, setDismissing] = useState(startsDismissing);
  const [isProving, setProving] = useState(false);
  const source = SOURCE_LABELS[finding.source];
  if (dismissing) return <DismissDialog findings={[finding]} onClose={onClose} />;
  if (isProving) return <ProofDialog finding={finding} onClose={() => setProving(false)} />;
  const footer = (
    <>
      {source && <Badge tone="accent">{source}</Badge>}
      <span className="min-w-0 flex-1 text-muted">
        {finding.agents.length > 0 ? `Arises in ${agentNames(workspace, finding)}.` : 'No agent uses this bundle yet.'}
      </span>
      {canProve(finding) && (
        <Button icon={FlaskConical} onClick={() => setProving(true)}>
          Prove it…
        </Button>
      )}
      {finding.severity !== 'error' && finding.dismissed === undefined && (
        <Button icon={BellOff} onClick={() => setDismissing(true)}>
          Dismiss…
        </Button>
      )}
    </>
  );
  const asCase = agentsAlone(finding).length > 0 && (
    <Button size="sm" icon={Plus} onClick={() => addExample(finding)}>
      Add as an eval case
    </Button>
  );
  return (
    <Dialog
      open
      size={finding.places.length > 1 ? 'xl' : 'lg'}
      onOpenChange={onClose}
      title={SEVERITY_LOOK[finding.severity].label}
      description={finding.message}
      footer={footer}
    >
      <div className="flex gap-4">
        {finding.places.slice(0, 2).map((place, index) => (
          <FindingSide key={index} finding={finding} place={place} onDone={onClose} />
        ))}
      </div>
      {finding.example && (
        <Notice title="A request where obeying one breaks the other" action={asCase}>
          {finding.example}
        </Notice>
      )}
    </Dialog>
  );
}
