import { join } from 'node:path';
import { BrowserWindow, nativeTheme } from 'electron';
import { packageRoot } from '#runtime/base/package.ts';
import { APP_URL } from './urls.ts';
import { readWindowState, saveWindowState } from './window-state.ts';

export function createWindow(): BrowserWindow {
  const { bounds, maximized, theme } = readWindowState();
  nativeTheme.themeSource = theme;
  const window = new BrowserWindow({
    ...bounds,
    minWidth: 1100,
    minHeight: 700,
    title: 'Bundle Studio',
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#0f1013' : '#f7f7f9',
    ...(process.platform === 'linux' && { icon: join(packageRoot, 'assets', 'window-icon.png') }),
    webPreferences: {
      preload: join(packageRoot, 'out', 'preload', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      // Caches the page's code with every function compiled, where the default leaves that to each launch.
      v8CacheOptions: 'bypassHeatCheckAndEagerCompile',
    },
  });
  if (maximized) window.maximize();
  window.on('close', () => saveWindowState(window));
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    // A page that cannot even be launched would be tried for ever.
    if (reason !== 'clean-exit' && reason !== 'launch-failed') window.webContents.reload();
  });
  void window.loadURL(APP_URL);
  return window;
}
