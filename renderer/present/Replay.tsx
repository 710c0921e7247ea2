import { Pause, Play, RotateCcw, StepBack, StepForward } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import { beatsOf, PACES } from '#shared/present/replay.ts';
import { storyOf } from '#shared/present/story.ts';
import type { RunEvent } from '#shared/runs/events.ts';
import { useCommands } from '../client/commands.ts';
import { IconButton } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Select } from '../ui/Select.tsx';
import { Stage } from './Stage.tsx';
import { workflowStory } from '#shared/present/workflow-story.ts';

const PACE_CHOICES = PACES.map((pace) => ({ value: String(pace), label: `${pace}×` }));

/** Plays stored events again. No model or tool is called. `workflow` is as for `Stage`. */
export function Replay({ events, workflow }: { events: readonly RunEvent[]; workflow?: string }) {
  const beats = useMemo(
    () => beatsOf(workflow ? workflowStory(events, workflow) : storyOf(events)),
    [events, workflow],
  );
  const [{ position, started }, setState] = useState({ position: 0, started: true });
  const [pace, setPace] = useState('1');
  const last = beats.length - 1;
  const playing = started && position < last;
  const { at = -1, ms = 0 } = beats[position] ?? {};
  const shown = useMemo(() => events.slice(0, at + 1), [events, at]);

  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => setState({ position: position + 1, started: true }), ms / Number(pace));
    return () => clearTimeout(timer);
  }, [playing, position, ms, pace]);

  const seek = (to: number) => setState({ position: Math.max(0, Math.min(last, to)), started: false });
  const toggle = () => setState({ position: position === last ? 0 : position, started: !playing });
  const controls = [
    { id: 'replay.back', title: 'Step back', icon: StepBack, shortcut: 'ArrowLeft', run: () => seek(position - 1) },
    {
      id: 'replay.toggle',
      title: playing ? 'Pause' : position === last ? 'Play again' : 'Play',
      icon: playing ? Pause : position === last ? RotateCcw : Play,
      shortcut: 'K',
      run: toggle,
    },
    {
      id: 'replay.next',
      title: 'Step forward',
      icon: StepForward,
      shortcut: 'ArrowRight',
      run: () => seek(position + 1),
    },
  ];
  useCommands(controls.map((control) => ({ ...control, group: 'Replay' })));

  if (last < 0) return <EmptyState icon={Play} title="This conversation has nothing to replay yet" />;
  return (
    <Stage events={shown} workflow={workflow}>
      <div
        role="group"
        aria-label="Replay"
        className="flex items-center gap-1 rounded-2xl border bg-surface p-2.5 shadow-card"
      >
        {controls.map(({ id, title, icon, shortcut, run }) => (
          <IconButton
            key={id}
            icon={icon}
            label={title}
            data-repeats
            shortcut={shortcut}
            variant={run === toggle ? 'primary' : 'ghost'}
            className="h-9 rounded-xl"
            onClick={run}
          />
        ))}
        <input
          type="range"
          aria-label="Position"
          min={0}
          max={last}
          value={position}
          onChange={({ target }) => seek(target.valueAsNumber)}
          style={{ backgroundSize: `${(100 * position) / Math.max(last, 1)}%` }}
          className="mx-3 h-1 min-w-0 flex-1 appearance-none rounded-full bg-line bg-linear-to-r from-accent-solid to-accent-solid bg-no-repeat accent-accent-solid outline-offset-8"
        />
        <Select aria-label="Pace" className="w-20" value={pace} options={PACE_CHOICES} onChange={setPace} />
      </div>
    </Stage>
  );
}
