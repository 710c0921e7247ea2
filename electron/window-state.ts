import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, type BrowserWindow, nativeTheme, type Rectangle, screen } from 'electron';

interface WindowState {
  bounds: Partial<Rectangle>;
  maximized: boolean;
  theme: typeof nativeTheme.themeSource;
}

const FIRST_STATE: WindowState = { bounds: { width: 1440, height: 900 }, maximized: false, theme: 'system' };

const statePath = () => join(app.getPath('userData'), 'window.json');

function isOnScreen(bounds: Rectangle): boolean {
  const { x, y, width, height } = screen.getDisplayMatching(bounds).workArea;
  return bounds.x < x + width && bounds.x + bounds.width > x && bounds.y < y + height && bounds.y + bounds.height > y;
}

export function readWindowState(): WindowState {
  try {
    const state = JSON.parse(readFileSync(statePath(), 'utf8')) as WindowState & { bounds: Rectangle };
    return { ...FIRST_STATE, ...state, ...(!isOnScreen(state.bounds) && { bounds: FIRST_STATE.bounds }) };
  } catch {
    return FIRST_STATE;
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
