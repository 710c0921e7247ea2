import { CalendarClock, Copy, Ellipsis, History, Pencil, TextCursorInput, Trash2, X } from 'lucide-react';
import type { Finding } from '#shared/conflicts/finding.ts';
import { findObject, OBJECT_KINDS } from '#shared/workspace/object-kinds.ts';
import { objectKey } from '#shared/workspace/workspace.ts';
import { runCommand } from '../../client/commands.ts';
import { navigate } from '../../client/route.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Section } from '../../ui/Layout.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../ui/Menu.tsx';
import { ProblemNote } from '../../workspace/ProblemNote.tsx';
import { openDialog } from '../../workspace/dialogs.ts';
import { useEditedObject } from '../../workspace/useEditedObject.ts';
import { nameOf, useWorkspace } from '../../workspace/useWorkspace.ts';
import { FindingBadges } from '../FindingBadges.tsx';
import { openEditor, remove, select } from '../actions.ts';
import { ObjectIcon } from '../cards/ObjectIcon.tsx';
import { problemsOf, type Selection } from '../graph.ts';
import { DELETE_KEY } from '../useCanvasCommands.ts';
import { AgentInspector } from './AgentInspector.tsx';
import { BundleInspector } from './BundleInspector.tsx';
import { FindingList } from './FindingList.tsx';
import { Placeholders } from './Placeholders.tsx';
import { WorkflowInspector } from './WorkflowInspector.tsx';

export function Inspector({ selection, findings }: { selection: Selection; findings: Map<string, Finding[]> }) {
  const workspace = useWorkspace();
  const { target } = selection;
  const object = useEditedObject(target);
  const agent = object && 'prompt' in object ? object : undefined;
  const bundle = object && 'tools' in object ? object : undefined;
  const workflow = object && 'steps' in object ? object : undefined;
  const isBroken = !findObject(workspace, target);
  const problems = problemsOf(workspace, target);
  const own = findings.get(objectKey(target)) ?? [];

  return (
    <>
      <header className="flex h-14 shrink-0 items-center gap-1 border-b pr-2 pl-4">
        <ObjectIcon agent={agent} bundle={bundle} workflow={workflow} />
        <div className="ml-1.5 min-w-0 flex-1">
          <h2 className="truncate leading-4.5 font-semibold">{nameOf(workspace, target)}</h2>
          <p className="truncate text-xs leading-4 text-muted">
            {OBJECT_KINDS[target.kind].label} · {target.id}
          </p>
        </div>
        {!isBroken && (
          <Button size="sm" icon={Pencil} onClick={() => openEditor(target)}>
            Edit
          </Button>
        )}
        <Menu trigger={<IconButton size="sm" icon={Ellipsis} label="More actions" />}>
          <MenuItem icon={TextCursorInput} shortcut="F2" onSelect={() => runCommand('rename')}>
            Rename…
          </MenuItem>
          <MenuItem icon={Copy} shortcut="Mod+D" disabled={isBroken} onSelect={() => runCommand('duplicate')}>
            Duplicate
          </MenuItem>
          <MenuItem
            icon={History}
            onSelect={() =>
              isBroken
                ? openDialog({ purpose: 'history', target })
                : navigate({ screen: 'editor', target, tab: 'history' })
            }
          >
            History
          </MenuItem>
          {(agent || workflow) && (
            <MenuItem
              icon={CalendarClock}
              onSelect={() =>
                navigate({ screen: 'schedules', create: { kind: agent ? 'agent' : 'workflow', id: target.id } })
              }
            >
              Schedule…
            </MenuItem>
          )}
          <MenuSeparator />
          <MenuItem icon={Trash2} shortcut={DELETE_KEY} danger onSelect={() => void remove(target)}>
            Delete
          </MenuItem>
        </Menu>
        <IconButton size="sm" icon={X} label="Close the inspector" shortcut="Escape" onClick={() => select()} />
      </header>
      <div className="relative min-h-0 flex-1 divide-y overflow-y-auto *:p-4">
        {problems.length > 0 && (
          <div className="flex flex-col gap-2">
            {problems.map((problem, index) => (
              <ProblemNote key={index} problem={problem} />
            ))}
          </div>
        )}

        {agent && <AgentInspector target={target} openBundle={selection.bundle} findings={own} />}
        {bundle && <Placeholders bundle={bundle} />}
        {bundle && <BundleInspector bundle={bundle} />}
        {workflow && <WorkflowInspector workflow={workflow} />}
        {own.length > 0 && (
          <Section title="Problems" actions={<FindingBadges findings={own} form="words" />}>
            <FindingList findings={own} />
          </Section>
        )}
      </div>
    </>
  );
}
