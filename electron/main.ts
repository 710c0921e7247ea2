import { join } from 'node:path';
import { app, type BrowserWindow, Menu } from 'electron';
import { settingsFolder } from '#engine/settings-folder.ts';
import { CHANNELS } from '#shared/desktop-bridge.ts';
import type { LaunchOptions } from './engine-messages.ts';
import { EngineProcess } from './engine-process.ts';
import { connectWindow } from './ipc.ts';
import { parseLaunchArguments } from './launch-arguments.ts';
import { lockDown, servePage } from './security.ts';
import { createWindow } from './window.ts';

function bringForward(window: BrowserWindow, { root }: LaunchOptions): void {
  if (window.isMinimized()) window.restore();
  window.focus();
  if (root) window.webContents.send(CHANNELS.openRequest, root);
}

function start(options: LaunchOptions): void {
  const engine = new EngineProcess(options);
  engine.start();
  servePage();
  const window = createWindow();
  connectWindow(window, engine);
  app.on('second-instance', (_event, _argv, _cwd, theirs) => bringForward(window, theirs as LaunchOptions));
  app.on('window-all-closed', () => void engine.stop().finally(() => app.quit()));
}

const options = parseLaunchArguments(process.argv, !process.defaultApp, process.cwd());
app.setPath('userData', join(settingsFolder(process.env), 'window'));
if (app.requestSingleInstanceLock(options)) {
  Menu.setApplicationMenu(null);
  lockDown();
  // Awaiting this at the top level would hang start-up.
  void app.whenReady().then(() => start(options));
} else {
  app.quit();
}
