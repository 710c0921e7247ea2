import {
  app,
  type BrowserWindow,
  dialog,
  type IpcMainEvent,
  type IpcMainInvokeEvent,
  nativeTheme,
  shell,
} from 'electron';
import { CHANNELS } from '#shared/desktop-bridge.ts';
import type { EngineProcess } from './engine-process.ts';
import { setMenu } from './menu.ts';
import { isAppUrl } from './urls.ts';

const SAVE_GRACE_MS = 5000;

/** Answers the page of one window. The sender of every message is checked here. */
export function connectWindow(window: BrowserWindow, engine: EngineProcess): void {
  const contents = window.webContents;
  const isOurs = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent) =>
    senderFrame === contents.mainFrame && isAppUrl(senderFrame.url);
  const on = (channel: string, listener: (argument: unknown) => unknown) =>
    contents.ipc.on(channel, (event, argument) => void (isOurs(event) && listener(argument)));

  on(CHANNELS.connect, () => contents.postMessage(CHANNELS.port, null, [engine.connect()]));
  engine.on('lost', () => !window.isDestroyed() && contents.send(CHANNELS.lost));

  on(CHANNELS.setMenu, async (items) => {
    const { menuItemSchema } = await import('#shared/menu.ts');
    setMenu(menuItemSchema.array().parse(items), (id) => contents.send(CHANNELS.command, id));
  });
  on(CHANNELS.setTheme, (theme) => {
    nativeTheme.themeSource = theme === 'light' || theme === 'dark' ? theme : 'system';
  });
  // Not `openPath`, which would start a folder that macOS takes for an application.
  on(CHANNELS.showWorkspace, () => engine.root && shell.showItemInFolder(engine.root));
  contents.ipc.handle(CHANNELS.choosePath, async (event, kind: unknown, title: unknown) => {
    if (!isOurs(event)) return null;
    const { filePaths } = await dialog.showOpenDialog(window, {
      title: String(title),
      defaultPath: app.getPath('home'),
      properties: kind === 'folder' ? ['openDirectory', 'createDirectory'] : ['openFile'],
    });
    return filePaths[0] ?? null;
  });

  // Closing waits for edits in progress to be saved, but not for a page that has hung.
  let grace: NodeJS.Timeout | undefined;
  window.on('close', (event) => {
    event.preventDefault();
    grace ??= setTimeout(() => window.destroy(), SAVE_GRACE_MS);
    contents.send(CHANNELS.closing);
  });
  on(CHANNELS.saved, async (saved) => {
    clearTimeout(grace);
    grace = undefined;
    if (saved || (await confirmLoss(window))) window.destroy();
  });
}

async function confirmLoss(window: BrowserWindow): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message: 'Some edits could not be saved.',
    buttons: ['Keep editing', 'Close without them'],
    cancelId: 0,
  });
  return response === 1;
}
