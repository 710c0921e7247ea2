import type { DesktopBridge } from '#shared/desktop-bridge.ts';

/** Absent in a browser. */
export const desktop = (globalThis as { desktop?: DesktopBridge }).desktop;
