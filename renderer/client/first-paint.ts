/** A window that is not visible paints nothing, and a screen may need more than the workspace to show at all. */
const MAX_WAIT_MS = 400;

const painting = Promise.withResolvers<void>();

/** What the first screen can do without waits for this, so that it does not compete for the processor. */
export const firstPaint = painting.promise;

/** Called once the first screen has been handed to the browser. */
export function expectFirstPaint(): void {
  requestAnimationFrame(() => requestIdleCallback(() => painting.resolve()));
  setTimeout(painting.resolve, MAX_WAIT_MS);
}
