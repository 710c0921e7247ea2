import { type KeyboardEvent, Fragment, useEffect, useRef } from 'react';
import { type LucideIcon, Plus, CircleAlert, LogIn, Flag } from 'lucide-react';
import { listSome } from '#shared/format.ts';
import {
  type Step,
  type StepKind,
  type NestedKey,
  STEP_KINDS,
  stepKind,
  stepTitle,
  nestedSteps,
} from '#shared/workflows/steps.ts';
import type { Workflow } from '#shared/workflows/workflow.ts';
import type { WorkflowFault } from '#shared/workflows/faults.ts';
import { Button } from '../ui/Button.tsx';
import { Menu, MenuItem } from '../ui/Menu.tsx';
import { ListButton } from '../ui/Layout.tsx';
import { ArrowList } from '../ui/ArrowList.tsx';
import { cn } from '../ui/cn.ts';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { STEP_LOOKS, stepSummary } from './step-kinds.ts';
import type { Slot } from './step-tree.ts';

/** The two ends of the drawing. No step's name has a space. */
export const START = ' start';
export const END = ' end';

export function boxWith({ step, path }: WorkflowFault): string {
  return step ?? (path[0] === 'inputs' ? START : END);
}

const LIST_NAMES: Record<NestedKey, string> = {
  then: 'Then',
  else: 'Otherwise',
  repeat: 'Each round',
  steps: 'Each item',
};

const ADD_LABELS: Record<NestedKey, string> = {
  then: 'Add to Then',
  else: 'Add to Otherwise',
  repeat: 'Add to each round',
  steps: 'Add to each item',
};

interface FlowProps {
  selected: string;
  faults: WorkflowFault[];
  onSelect: (id: string) => void;
  onAdd: (kind: StepKind, slot: Slot) => void;
}

/** The menu would open at the down arrow, and no step below it could be reached. */
function leaveArrowToList(event: KeyboardEvent): void {
  if (event.key === 'ArrowDown') event.preventDefault();
}

export function AddStepMenu({ label, onAdd }: { label: string; onAdd: (kind: StepKind) => void }) {
  return (
    <Menu
      align="start"
      trigger={
        <Button size="sm" variant="ghost" icon={Plus} data-list-row onKeyDown={leaveArrowToList} className="self-start">
          {label}
        </Button>
      }
    >
      {STEP_KINDS.map((kind) => (
        <MenuItem key={kind} icon={STEP_LOOKS[kind].icon} hint={STEP_LOOKS[kind].hint} onSelect={() => onAdd(kind)}>
          {STEP_LOOKS[kind].label}
        </MenuItem>
      ))}
    </Menu>
  );
}

function Box({
  id,
  icon: Icon,
  title,
  detail,
  flow,
}: {
  id: string;
  icon: LucideIcon;
  title: string;
  detail: string;
  flow: FlowProps;
}) {
  const isSelected = flow.selected === id;
  const isFaulty = flow.faults.some((fault) => boxWith(fault) === id);
  const box = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isSelected) box.current?.scrollIntoView({ block: 'nearest' });
  }, [isSelected]);
  return (
    <ListButton
      ref={box}
      selected={isSelected}
      data-step={id}
      className={cn(
        'scroll-my-12 gap-2.5 rounded-lg border px-2.5 py-2 shadow-card',
        isSelected ? 'border-accent' : 'bg-raised',
      )}
      onFocus={() => flow.onSelect(id)}
      onClick={() => flow.onSelect(id)}
    >
      <span className="grid size-7 shrink-0 place-items-center rounded-md bg-sunken text-muted">
        <Icon />
      </span>
      <span className="min-w-0 flex-1">
        <span className="block truncate font-medium">{title}</span>
        <span className="block truncate text-xs text-muted">{detail}</span>
      </span>
      {isFaulty && <CircleAlert role="img" aria-label="Has a problem" className="text-danger" />}
    </ListButton>
  );
}

const line = <span aria-hidden className="ml-6 h-3 w-px shrink-0 bg-line-strong" />;

function Steps({ steps, within, flow }: { steps: Step[]; within: Omit<Slot, 'index'>; flow: FlowProps }) {
  const workspace = useWorkspace();
  return (
    <>
      {steps.map((step, index) => {
        const { icon, label } = STEP_LOOKS[stepKind(step)];
        return (
          <Fragment key={steps.findIndex(({ id }) => id === step.id) === index ? step.id : index}>
            <Box
              id={step.id}
              icon={icon}
              title={stepTitle(step)}
              detail={[label, stepSummary(step, workspace)].filter(Boolean).join(' · ')}
              flow={flow}
            />
            {nestedSteps(step).map(([key, inner]) => (
              <div
                key={key}
                role="group"
                aria-label={`${stepTitle(step)}: ${LIST_NAMES[key]}`}
                className="ml-6 flex flex-col border-l border-line-strong pt-2 pl-4"
              >
                <p className="pb-1 text-2xs font-medium text-muted">{LIST_NAMES[key]}</p>
                <Steps steps={inner} within={{ parent: step.id, key }} flow={flow} />
              </div>
            ))}
            {line}
          </Fragment>
        );
      })}
      <AddStepMenu
        label={within.key ? ADD_LABELS[within.key] : 'Add step'}
        onAdd={(kind) => flow.onAdd(kind, { ...within, index: steps.length })}
      />
    </>
  );
}

/** The steps from top to bottom, with those of a branch or a loop drawn inside it. */
export function StepFlow({
  workflow,
  onKeyDown,
  ...flow
}: FlowProps & {
  workflow: Pick<Workflow, 'inputs' | 'steps' | 'produces'>;
  onKeyDown: (event: KeyboardEvent) => void;
}) {
  return (
    <ArrowList
      role="group"
      aria-label="Steps"
      className="mx-auto flex w-full max-w-xl flex-col p-6"
      onKeyDownCapture={onKeyDown}
    >
      <Box
        id={START}
        icon={LogIn}
        title="Start"
        detail={listSome(Object.keys(workflow.inputs)) || 'No inputs'}
        flow={flow}
      />
      {line}
      <Steps steps={workflow.steps} within={{}} flow={flow} />
      {line}
      <Box id={END} icon={Flag} title="Result" detail={workflow.produces ?? 'What the run ends with'} flow={flow} />
    </ArrowList>
  );
}
