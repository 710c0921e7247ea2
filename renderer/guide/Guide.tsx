import { CircleCheck, Compass, X } from 'lucide-react';
import { useState } from 'react';
import { plural } from '#shared/format.ts';
import { useCommands } from '../client/commands.ts';
import { navigate, type Route, useRoute } from '../client/route.ts';
import { useOneTimeHint } from '../client/useAppState.ts';
import { describePlace, goToPlace, isIn } from '../conflicts/places.ts';
import { useFindings } from '../conflicts/useFindings.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { toast } from '../ui/toast.ts';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { type Clash, conflictsAt, widestClash } from './widest-clash.ts';

const STEPS = 3;

interface Step {
  number: number;
  text: string;
  action: string;
  run: () => void;
}

function useStep(route: Route, close: () => void): Step | undefined {
  const workspace = useWorkspace();
  const findings = useFindings();
  const [followed, setFollowed] = useState<Clash>();
  const clash = followed ?? widestClash(findings);
  if (!clash) return undefined;
  const { place } = clash;
  const open = conflictsAt(findings, place);
  const [finding] = open;

  if (!finding) {
    return {
      number: 3,
      text: 'That clash is gone. A mark only predicts trouble: an eval measures it, by leaving each bundle out in turn.',
      action: 'Run an eval',
      run: () => {
        close();
        navigate({ screen: 'evals', agent: clash.finding.agents[0], start: 'quick' });
      },
    };
  }
  if (route.screen === 'editor' && isIn(place, route.target)) {
    return {
      number: 2,
      text: 'The underlined sentence shares one prompt with every other bundle. Reword it here, or take a quick fix.',
      action: 'See the fixes',
      run: () => {
        setFollowed(clash);
        navigate({ ...route, tab: 'instructions', finding: finding.id }, { replace: true });
      },
    };
  }
  return {
    number: 1,
    text: `One sentence of ${describePlace(workspace, place).name} contradicts ${plural(open.length, 'rule')} that others wrote.`,
    action: 'Show me',
    run: () => {
      setFollowed(clash);
      goToPlace(finding, place);
    },
  };
}

function GuideBar({ onClose }: { onClose: () => void }) {
  const route = useRoute();
  const step = useStep(route, onClose);
  if (!step || (route.screen !== 'canvas' && route.screen !== 'editor')) return null;
  return (
    <section aria-label="Guide">
      <Notice
        tone="accent"
        icon={step.number === STEPS ? CircleCheck : Compass}
        className="rounded-none border-b px-4 py-1.5"
        action={
          <div className="flex gap-1">
            <Button size="sm" variant="primary" onClick={step.run}>
              {step.action}
            </Button>
            <IconButton size="sm" icon={X} label="Close the guide" onClick={onClose} />
          </div>
        }
      >
        <span className="mr-2 font-semibold text-accent">{`Step ${step.number} of ${STEPS}`}</span>
        {step.text}
      </Notice>
    </section>
  );
}

/** Leads a newcomer from the workspace's worst conflict to its fix. It follows what they do, and takes no clicks away. */
export function Guide() {
  const hint = useOneTimeHint('guide');
  const [wasAsked, setAsked] = useState(false);
  const findings = useFindings();
  const show = () => {
    if (!widestClash(findings)) return toast('The guide follows a conflict to its fix, and this workspace has none.');
    setAsked(true);
    navigate({ screen: 'canvas' });
  };
  useCommands([{ id: 'guide', title: 'Show the guide', group: 'Help', menu: 'Help', icon: Compass, run: show }]);
  const close = () => {
    setAsked(false);
    hint.close();
  };
  return (hint.show || wasAsked) && <GuideBar onClose={close} />;
}
