import { Tooltip as Radix } from 'radix-ui';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { Kbd } from './Kbd.tsx';

interface TooltipProps {
  content: ReactNode;
  shortcut?: string;
  side?: 'top' | 'right' | 'bottom' | 'left';
  children: ReactElement;
}

export function Tooltip({ content, shortcut, side, children }: TooltipProps) {
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    if (!isOpen) return;
    // Gone before Radix hears the key, or it would keep Escape from the dialog or the screen that it was meant for.
    const giveWay = ({ key }: KeyboardEvent) => key === 'Escape' && flushSync(() => setOpen(false));
    addEventListener('keydown', giveWay, true);
    return () => removeEventListener('keydown', giveWay, true);
  }, [isOpen]);
  if (!content) return children;
  return (
    <Radix.Root open={isOpen} onOpenChange={setOpen}>
      <Radix.Trigger
        asChild
        // Focus that a dialog or a menu moved here after a click is not a wish for a tooltip.
        onFocus={(event) => !event.currentTarget.matches(':focus-visible') && event.preventDefault()}
      >
        {children}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          side={side}
          sideOffset={6}
          collisionPadding={8}
          className="z-50 flex max-w-80 animate-appear items-center gap-2 rounded-md border bg-raised px-2 py-1 text-xs text-ink shadow-float"
        >
          <div>{content}</div>
          {shortcut && <Kbd shortcut={shortcut} />}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
