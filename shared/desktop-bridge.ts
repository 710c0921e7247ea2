import type { MenuItem } from './menu.ts';

/** All that the page can ask of the desktop app itself. Everything else goes to the engine. */
export interface DesktopBridge {
  /** Asks for a port to the engine. It arrives as a window message named by `CHANNELS.port`. */
  connect(): void;
  onEngineLost(listener: () => void): void;
  choosePath(kind: 'folder' | 'file', title: string): Promise<string | null>;
  /** Shows the open workspace in the file manager. It takes no path, so the page cannot point it elsewhere. */
  showWorkspace(): void;
  setMenu(items: MenuItem[]): void;
  onCommand(listener: (id: string) => void): void;
  setTheme(theme: 'system' | 'light' | 'dark'): void;
  /** The window closes once `save` has settled. If it gives false, the user is asked first. */
  onClosing(save: () => Promise<boolean>): void;
  onOpenRequest(listener: (path: string) => void): void;
}

export const CHANNELS = {
  connect: 'engine:connect',
  port: 'engine:port',
  lost: 'engine:lost',
  choosePath: 'dialog:choose-path',
  showWorkspace: 'workspace:show',
  setMenu: 'menu:set',
  command: 'menu:command',
  setTheme: 'theme:set',
  closing: 'window:closing',
  saved: 'window:saved',
  openRequest: 'workspace:open-request',
} as const;
