import { lazy, Suspense, useCallback, useState } from 'react';
import type { Finding } from '#shared/conflicts/finding.ts';
import { navigate, type RouteOf } from '../client/route.ts';
import { FindingDialog } from '../conflicts/FindingDialog.tsx';
import '../conflicts/marks.css';
import { textFieldOf } from '../conflicts/places.ts';
import { ProblemsList } from '../conflicts/ProblemsList.tsx';
import { useLiveFindings } from '../conflicts/useLiveFindings.ts';
import { Loading } from '../ui/Progress.tsx';
import { Split } from '../ui/Split.tsx';
import { useField } from '../workspace/useField.ts';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { ComposedPrompt } from './ComposedPrompt.tsx';
import { agentsWith } from '#shared/workspace/object-kinds.ts';

const InstructionsEditor = lazy(() => import('./InstructionsEditor.tsx'));

export function InstructionsTab({ route }: { route: RouteOf<'editor'> }) {
  const { target } = route;
  const [text, setText] = useField(target, textFieldOf(target));
  const { findings, checking, isCurrent, error, settledText } = useLiveFindings(target, text);
  const agents = agentsWith(useWorkspace(), target).map(({ id }) => id);
  const [isDismissing, setDismissing] = useState(false);
  const opened = findings?.find(({ id }) => id === route.finding);

  const showAgent = useCallback(
    (agent: string) => navigate({ ...route, agent, reveal: undefined }, { replace: true }),
    [route],
  );
  const showFinding = useCallback(
    (finding?: Finding, dismissing = false) => {
      setDismissing(dismissing);
      navigate({ ...route, finding: finding?.id, reveal: undefined }, { replace: true });
    },
    [route],
  );

  return (
    <>
      <Split id="editor" firstSize="56%" minSize={400}>
        <Split id="editor-problems" orientation="vertical" firstSize="60%" minSize={120}>
          <Suspense fallback={<Loading />}>
            <InstructionsEditor
              target={target}
              text={text}
              onChange={setText}
              findings={isCurrent ? findings : undefined}
              reveal={route.reveal}
              onOpenFinding={showFinding}
            />
          </Suspense>
          <ProblemsList
            target={target}
            text={text}
            agents={agents}
            findings={findings}
            checking={checking}
            error={error}
            onOpen={showFinding}
          />
        </Split>
        <ComposedPrompt
          target={target}
          text={settledText}
          agent={agents.find((id) => id === route.agent) ?? agents[0]}
          findings={findings}
          onAgentChange={showAgent}
          onOpenFinding={showFinding}
        />
      </Split>
      {opened && (
        <FindingDialog key={opened.id} finding={opened} dismissing={isDismissing} onClose={() => showFinding()} />
      )}
    </>
  );
}
