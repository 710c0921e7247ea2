import { flushSync } from 'react-dom';

const FIELDS = 'input, textarea, select';
const CONTROLS = `${FIELDS}, button, a[href], summary, [tabindex]`;

export function isTabStop(element: Element): element is HTMLElement {
  return (
    element instanceof HTMLElement &&
    element.matches(CONTROLS) &&
    element.tabIndex >= 0 &&
    !element.matches(':disabled, [inert], [inert] *') &&
    element.checkVisibility({ visibilityProperty: true })
  );
}

export function tabStopsIn(scope: Element): HTMLElement[] {
  return [...scope.querySelectorAll(CONTROLS)].filter(isTabStop);
}

/** Focuses a region that is no control, so that Tab goes on from its start. */
export function focusRegion(region: HTMLElement): void {
  // Only for now: a region that could always be focused would take the focus from every click inside it.
  region.tabIndex = -1;
  region.focus();
  const release = () => document.activeElement !== region && region.removeAttribute('tabindex');
  region.addEventListener('blur', release, { once: true });
}

/** Runs `add`, and moves to the first field that it adds to `scope`. */
export function focusAddedField(scope: Element | null, add: () => void): void {
  const fields = () => [...(scope?.querySelectorAll(FIELDS) ?? [])].filter(isTabStop);
  const before = new Set(fields());
  flushSync(add);
  fields()
    .find((field) => !before.has(field))
    ?.focus();
}
