import { useEffect, useRef } from 'react';
import { isTextEntry } from '../ui/keys.ts';

/** For a question's field. It takes the focus once it can be answered, unless the user is typing or in a dialog. */
export function useAnswerFocus(isReady: boolean) {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const focused = document.activeElement;
    if (isReady && !isTextEntry(focused) && !focused?.closest('[role=dialog], [role=menu], [aria-label=Runs]'))
      field.current?.focus();
  }, [isReady]);
  return field;
}
