import { ArrowLeft, Bot, FlaskConical, MessageSquare } from 'lucide-react';
import { useState } from 'react';
import { plural } from '#shared/format.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { agentsWith, findObject } from '#shared/workspace/object-kinds.ts';
import { navigate } from '../client/route.ts';
import { TryBundleDialog } from '../drafts/TryBundleDialog.tsx';
import { EvaluateUsersDialog } from '../evals/run/EvaluateUsersDialog.tsx';
import { ExportMenu } from '../import/ExportMenu.tsx';
import { BundleDot } from '../ui/BundleChip.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { ScreenHeader } from '../ui/Layout.tsx';
import { Menu, MenuItem } from '../ui/Menu.tsx';
import { useEditedObject } from '../workspace/useEditedObject.ts';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { bundlesIn } from '#shared/workflows/resolve.ts';

const contentOf = (object: ReturnType<typeof findObject>) =>
  JSON.stringify(object && 'tools' in object && [object.instructions, object.tools]);

export function EditorHeader({ target }: { target: ObjectRef }) {
  const workspace = useWorkspace();
  const object = useEditedObject(target);
  const agents = agentsWith(workspace, target);
  const [asOpened] = useState(() => contentOf(object));
  const [evaluating, setEvaluating] = useState(false);
  const [trying, setTrying] = useState(false);
  const [first] = agents;
  const isShared = agents.length > 1;
  const owner = object && 'tools' in object && object.owner;
  const generated = object && 'tools' in object && object.generated;
  const workflows = workspace.workflows.filter((each) => bundlesIn(each).includes(target.id));
  const facts =
    target.kind === 'bundle' &&
    [
      owner,
      generated && `drafted by ${generated.model}`,
      `used by ${[...agents, ...workflows].map(({ name }) => name).join(', ') || 'no agent'}`,
    ]
      .filter(Boolean)
      .join(' · ');

  const test = (agent: string) => navigate({ screen: 'threads', agent });
  const actions = (
    <>
      <ExportMenu target={target} />
      {!first && target.kind === 'bundle' && (
        <Button icon={FlaskConical} onClick={() => setTrying(true)}>
          Try the bundle
        </Button>
      )}
      {isShared && (
        <>
          <Menu trigger={<Button icon={MessageSquare}>Test</Button>}>
            {agents.map(({ id, name }) => (
              <MenuItem key={id} icon={Bot} onSelect={() => test(id)}>
                {name}
              </MenuItem>
            ))}
          </Menu>
          {/* An edit to a shared bundle is an edit to each of its agents, so the offer steps forward. */}
          <Button
            variant={contentOf(object) === asOpened ? 'secondary' : 'primary'}
            icon={FlaskConical}
            onClick={() => setEvaluating(true)}
          >
            Evaluate its {plural(agents.length, 'agent')}
          </Button>
        </>
      )}
      {first && !isShared && (
        <>
          <Button icon={MessageSquare} onClick={() => test(first.id)}>
            Test
          </Button>
          <Button icon={FlaskConical} onClick={() => navigate({ screen: 'evals', agent: first.id, start: true })}>
            Run evals
          </Button>
        </>
      )}
    </>
  );
  const leading = (
    <>
      <IconButton
        icon={ArrowLeft}
        label="Back to the canvas"
        className="-ml-2"
        onClick={() => navigate({ screen: 'canvas', select: target })}
      />
      {target.kind === 'bundle' ? <BundleDot id={target.id} className="size-2.5" /> : <Bot className="text-muted" />}
    </>
  );
  return (
    <ScreenHeader title={object?.name} leading={leading} actions={actions}>
      <span className="min-w-0 flex-1 truncate text-muted">{facts}</span>
      {trying && <TryBundleDialog bundle={target.id} onClose={() => setTrying(false)} />}
      {evaluating && <EvaluateUsersDialog bundle={target.id} agents={agents} onClose={() => setEvaluating(false)} />}
    </ScreenHeader>
  );
}
