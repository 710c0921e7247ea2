import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, type BrowserWindow, nativeTheme, type Rectangle, screen } from 'electron';

interface WindowState {
  bounds: Partial<Rectangle>;
  maximized: boolean;
  theme: typeof nativeTheme.themeSource;
}

function firstState(): WindowState {
  const { width, height } = screen.getPrimaryDisplay().workAreaSize;
  return { bounds: { width: Math.min(1440, width), height: Math.min(900, height) }, maximized: false, theme: 'system' };
}

const statePath = () => join(app.getPath('userData'), 'window.json');

function isOnScreen(bounds: Rectangle): boolean {
  const { x, y, width, height } = screen.getDisplayMatching(bounds).workArea;
  return bounds.x < x + width && bounds.x + bounds.width > x && bounds.y < y + height && bounds.y + bounds.height > y;
}

export function readWindowState(): WindowState {
  const first = firstState();
  try {
    const state = JSON.parse(readFileSync(statePath(), 'utf8')) as WindowState & { bounds: Rectangle };
    return {
      bounds: isOnScreen(state.bounds) ? state.bounds : first.bounds,
      maximized: state.maximized,
      theme: ['light', 'dark'].includes(state.theme) ? state.theme : first.theme,
    };
  } catch {
    return first;
  }
}

export function saveWindowState(window: BrowserWindow): void {
  const state: WindowState = {
    bounds: window.getNormalBounds(),
    maximized: window.isMaximized(),
    theme: nativeTheme.themeSource,
  };
  try {
    writeFileSync(statePath(), JSON.stringify(state));
  } catch (error) {
    console.error('The window position was not saved.', error);
  }
}
