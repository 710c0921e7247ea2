import type { ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { cn } from './cn.ts';

interface SplitProps {
  /** The sizes are remembered under this name. */
  id: string;
  orientation?: 'horizontal' | 'vertical';
  /** The first pane's share to begin with, such as `55%`. */
  firstSize?: string;
  /** In pixels, for either pane. */
  minSize?: number;
  hideSecond?: boolean;
  children: [ReactNode, ReactNode];
}

const paneClass = 'flex h-full min-h-0 min-w-0 flex-col';

export function Split({
  id,
  orientation = 'horizontal',
  firstSize = '50%',
  minSize = 240,
  hideSecond = false,
  children: [first, second],
}: SplitProps) {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id,
    panelIds: hideSecond ? [`${id}-first`] : [`${id}-first`, `${id}-second`],
  });
  return (
    <Group
      orientation={orientation}
      defaultLayout={defaultLayout}
      onLayoutChanged={onLayoutChanged}
      className="min-h-0 flex-1"
    >
      <Panel id={`${id}-first`} defaultSize={firstSize} minSize={minSize} className={paneClass}>
        {first}
      </Panel>
      {!hideSecond && (
        <>
          <Separator
            aria-label="Resize the panes"
            className={cn(
              'bg-line outline-none hover:bg-accent focus-visible:bg-accent',
              orientation === 'horizontal' ? 'w-px' : 'h-px',
            )}
          />
          <Panel id={`${id}-second`} minSize={minSize} className={paneClass}>
            {second}
          </Panel>
        </>
      )}
    </Group>
  );
}
