import { focusRegion, isTabStop, tabStopsIn } from './focus.ts';

/** An element, and where it stood among its siblings. */
interface Step {
  element: HTMLElement;
  index: number;
}

/** For the page and each overlay, in order of use: the path from its last focused element up to its root. */
const trails = new Map<HTMLElement, Step[]>();

/** Spread on a part that goes away: the focus in it then goes to `selector`, instead of to a neighbour. */
export function handsFocusTo(selector: string) {
  return { 'data-hands-focus-to': selector };
}

function remember(focused: EventTarget | null): void {
  const trail: Step[] = [];
  let element = focused instanceof HTMLElement ? focused : null;
  for (; element?.parentElement && element !== document.body; element = element.parentElement) {
    trail.push({ element, index: [...element.parentElement.children].indexOf(element) });
  }
  const root = trail.at(-1)?.element;
  if (!root) return;
  for (const layer of trails.keys()) if (layer === root || !layer.isConnected) trails.delete(layer);
  trails.set(root, trail);
}

function namedHeir(trail: Step[]): HTMLElement | undefined {
  const selector = trail.map(({ element }) => element.dataset.handsFocusTo).find(Boolean);
  if (!selector) return undefined;
  return trail.flatMap(({ element }) => [...element.querySelectorAll(selector)]).find(isTabStop);
}

/** The control that now stands where `lost` stood in `parent`, or else the last one before it. */
function neighbour(parent: HTMLElement, lost: Step): HTMLElement | undefined {
  const place = lost.element.isConnected ? lost.element : parent.children[lost.index];
  const stops = tabStopsIn(parent);
  const isFromPlaceOn = (stop: HTMLElement) =>
    place && (place === stop || place.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING);
  return stops.find(isFromPlaceOn) ?? stops.at(-1);
}

function refocus(trail: Step[]): void {
  const last = trail[0]?.element;
  last?.focus();
  if (document.activeElement === last) return;
  const heir = namedHeir(trail);
  if (heir) return heir.focus();
  for (const [depth, lost] of trail.entries()) {
    const parent = trail[depth + 1]?.element;
    if (!parent?.isConnected) continue;
    // A new screen may still be loading, and its first control is no better a guess than any other.
    if (parent.matches('main') && !lost.element.isConnected) return focusRegion(parent);
    const next = neighbour(parent, lost) ?? (isTabStop(parent) ? parent : undefined);
    if (next) return next.focus();
  }
}

/**
 * While the keyboard is in use, puts the focus back when it falls to the body: on the same element after a blur or an
 * overlay, on a neighbour when that element is gone or disabled, and at the start of a new screen.
 */
export function keepFocus(): void {
  let lastKey: string | undefined;
  let hasMoved = false;
  let pressed: EventTarget | null = null;

  const check = () => {
    const focused = document.activeElement;
    if (!lastKey || (focused !== document.body && !focused?.matches(':disabled'))) return;
    const trail = [...trails].findLast(([root]) => root.isConnected)?.[1];
    const last = trail?.[0]?.element;
    // Tab from the last control leaves the page, as it should.
    if (!trail || (lastKey === 'Tab' && last && isTabStop(last))) return;
    hasMoved = true;
    refocus(trail);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    // A held Enter must not go on to press whatever took the place of its button.
    if (event.repeat && hasMoved && event.key === 'Enter') event.preventDefault();
    if (!event.repeat) hasMoved = false;
    lastKey = event.key;
    pressed = event.target;
    remember(pressed);
  };

  // A button is pressed after the key went down, by when the same Enter may have moved the focus to it.
  const onKeyPress = (event: KeyboardEvent) => {
    if (event.key === 'Enter' && event.target !== pressed) event.preventDefault();
  };

  addEventListener('keydown', onKeyDown, true);
  addEventListener('keypress', onKeyPress, true);
  addEventListener('pointerdown', () => (lastKey = undefined), true);
  addEventListener('focusin', ({ target }) => remember(target));
  addEventListener('focusout', ({ relatedTarget }) => relatedTarget ?? setTimeout(check));
  new MutationObserver(check).observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] });
}
