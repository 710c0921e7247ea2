import { type KeyboardEvent, useState, useMemo, useRef } from 'react';
import { ArrowUp, ArrowDown, Trash2 } from 'lucide-react';
import { freshName } from '#shared/fresh-name.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { type Step, type StepKind, STEP_KINDS, DEFAULT_ITEM, stepKind } from '#shared/workflows/steps.ts';
import { placeSteps } from '#shared/workflows/names.ts';
import { workflowFaults } from '#shared/workflows/faults.ts';
import { useCommands } from '../client/commands.ts';
import { IconButton } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Split } from '../ui/Split.tsx';
import { useField } from '../workspace/useField.ts';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { setFields } from '../workspace/drafts.ts';
import { withKeyRenamed } from '../tools/records.ts';
import { STEP_LOOKS } from './step-kinds.ts';
import { type Slot, inserted, replaced, moved, withNameChanged, slotAfter } from './step-tree.ts';
import { StepFlow, boxWith, AddStepMenu, START, END } from './StepFlow.tsx';
import { StepForm } from './StepForm.tsx';
import { StartForm, EndForm } from './EndForms.tsx';
import { usableName } from './usable-name.ts';
import { subjectKey } from '#shared/evals/subject.ts';
import { FindingList } from '../canvas/inspector/FindingList.tsx';
import { useFindings } from '../conflicts/useFindings.ts';

/** A step that has moved is drawn anew, and would drop the focus. */
function focusStep(id: string): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>(`[data-step="${CSS.escape(id)}"]`)?.focus());
}

export function Designer({ target }: { target: ObjectRef }) {
  const workspace = useWorkspace();
  const [steps, setSteps, saveError] = useField(target, 'steps');
  const [inputs] = useField(target, 'inputs');
  const [result] = useField(target, 'result');
  const [produces] = useField(target, 'produces');
  const [chosen, select] = useState(steps[0]?.id ?? START);
  const form = useRef<HTMLDivElement>(null);
  const { placed, atEnd } = useMemo(() => placeSteps({ inputs, steps }, workspace.agents), [inputs, steps, workspace]);
  const faults = useMemo(
    () => workflowFaults({ inputs, steps, result }, workspace),
    [inputs, steps, result, workspace],
  );
  const place = placed.find(({ step }) => step.id === chosen);
  const selected = place || chosen === END ? chosen : START;
  const items = placed.flatMap(({ step }) => ('for_each' in step ? (step.as ?? DEFAULT_ITEM) : []));
  const taken = [...Object.keys(inputs), ...placed.map(({ step }) => step.id), ...items];
  const change = (label: string, next: Step[]) => setFields(label, [{ target, field: 'steps', value: next }]);

  const add = (kind: StepKind, slot: Slot) => {
    const { stem, blank, label } = STEP_LOOKS[kind];
    const fresh = (name: string) => freshName(name, taken).replace(/\s/g, '_');
    const step = { id: fresh(stem), ...blank, ...(kind === 'for_each' && { as: fresh(DEFAULT_ITEM) }) } as Step;
    change(`Add “${label}”`, inserted(steps, slot, step));
    select(step.id);
  };
  const move = (by: -1 | 1) => change(`Move ${selected}`, moved(steps, selected, by));
  const remove = () => {
    const before = placed[placed.findIndex(({ step }) => step.id === selected) - 1]?.step.id ?? START;
    change(`Delete ${selected}`, replaced(steps, selected));
    select(before);
    focusStep(before);
  };
  const rename = (from: string, typed: string) => {
    const to = usableName(typed, taken);
    if (!to) return;
    const next = withNameChanged({ steps, result }, from, to);
    setFields(`Rename ${from} to ${to}`, [
      { target, field: 'inputs', value: withKeyRenamed(inputs, from, to) },
      { target, field: 'steps', value: next.steps },
      { target, field: 'result', value: next.result },
    ]);
    select((now) => (now === from ? to : now));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!(event.target instanceof HTMLElement) || event.target.dataset.step !== selected) return;
    const by = event.altKey && (event.key === 'ArrowUp' ? -1 : event.key === 'ArrowDown' && 1);
    if (event.key === 'Enter') form.current?.querySelector('input')?.focus();
    else if (place && (event.key === 'Delete' || event.key === 'Backspace')) remove();
    else if (place && by) {
      move(by);
      focusStep(selected);
    } else return;
    event.preventDefault();
  };
  const nextSlot = selected === START ? { index: 0 } : slotAfter(steps, selected);
  useCommands(
    STEP_KINDS.map((kind) => {
      const { label, icon } = STEP_LOOKS[kind];
      return {
        id: `add-step-${kind}`,
        title: `Add step: ${label}`,
        group: 'Workflow',
        icon,
        run: () => add(kind, nextSlot),
      };
    }),
  );

  const extra = place && 'agent' in place.step ? (place.step.bundles ?? []) : [];
  const clashes = useFindings().filter(
    ({ agents, places }) =>
      agents.includes(subjectKey(target)) && places.some(({ origin }) => extra.some(({ use }) => use === origin)),
  );
  const own = faults.filter((fault) => boxWith(fault) === selected);
  return (
    <Split id="designer" firstSize="46%" minSize={340}>
      <div className="min-h-0 flex-1 overflow-y-auto">
        <StepFlow
          workflow={{ inputs, steps, produces }}
          selected={selected}
          faults={faults}
          onSelect={select}
          onAdd={add}
          onKeyDown={onKeyDown}
        />
      </div>
      <section aria-label="Step" className="flex min-h-0 flex-1 flex-col bg-surface">
        <header className="flex h-11 shrink-0 items-center gap-1 border-b pr-2 pl-5">
          <h2 className="flex-1 font-semibold">
            {place ? STEP_LOOKS[stepKind(place.step)].label : selected === START ? 'Start' : 'Result'}
          </h2>
          {place && (
            <>
              <div className="flex">
                <AddStepMenu label="Add after" onAdd={(kind) => add(kind, nextSlot)} />
              </div>
              <IconButton
                size="sm"
                icon={ArrowUp}
                label="Move up"
                shortcut="Alt+ArrowUp"
                data-repeats
                onClick={() => move(-1)}
              />
              <IconButton
                size="sm"
                icon={ArrowDown}
                label="Move down"
                shortcut="Alt+ArrowDown"
                data-repeats
                onClick={() => move(1)}
              />
              <IconButton size="sm" icon={Trash2} label="Delete the step" onClick={remove} />
            </>
          )}
        </header>
        <div
          ref={form}
          key={place?.path.join() ?? selected}
          className="relative flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto p-5 *:shrink-0"
        >
          {place && (
            <StepForm
              place={place}
              taken={taken}
              onChange={(step) => setSteps(replaced(steps, selected, step))}
              onRename={(to) => rename(selected, to)}
            />
          )}
          {clashes.length > 0 && <FindingList findings={clashes} />}
          {selected === START && <StartForm target={target} taken={taken} onRename={rename} />}
          {selected === END && <EndForm target={target} names={atEnd} />}
        </div>
        {(saveError !== undefined || own.length > 0) && (
          <Notice tone={saveError ? 'danger' : 'warning'} className="m-3 shrink-0">
            {saveError ?? own.map(({ message }) => message).join('\n')}
          </Notice>
        )}
      </section>
    </Split>
  );
}
