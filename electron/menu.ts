import { type BrowserWindow, Menu, type MenuItemConstructorOptions } from 'electron';
import type { MenuItem } from '#shared/menu.ts';

const isMac = process.platform === 'darwin';
const separator: MenuItemConstructorOptions = { type: 'separator' };

/** Electron has no menu of its own for text. Where the page shows one, this event does not come. */
export function addContextMenu(window: BrowserWindow): void {
  window.webContents.on('context-menu', (_event, { isEditable, selectionText, editFlags }) => {
    if (!isEditable && !selectionText) return;
    Menu.buildFromTemplate([
      { role: 'cut', enabled: editFlags.canCut, visible: isEditable },
      { role: 'copy', enabled: editFlags.canCopy },
      { role: 'paste', enabled: editFlags.canPaste, visible: isEditable },
    ]).popup({ window });
  });
}

/** Builds the native menu from the page's command table. */
export function setMenu(items: MenuItem[], run: (id: string) => void): void {
  const commands = (menu: MenuItem['menu']) =>
    items
      .filter((item) => item.menu === menu)
      .map(({ id, title, shortcut, enabled }): MenuItemConstructorOptions => ({
        id,
        label: title,
        enabled,
        // The page handles the keys. A bare letter is left out, because macOS would take it from text fields.
        accelerator: shortcut?.startsWith('Mod+') ? shortcut.replace('Mod', 'CmdOrCtrl') : undefined,
        registerAccelerator: false,
        click: () => run(id),
      }));
  const roles = (...names: MenuItemConstructorOptions['role'][]) => names.map((role) => ({ role }));
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? roles('appMenu') : []),
      { label: '&File', submenu: [...commands('File'), separator, ...roles(isMac ? 'close' : 'quit')] },
      { label: '&Edit', submenu: [...commands('Edit'), separator, ...roles('cut', 'copy', 'paste', 'selectAll')] },
      {
        label: '&View',
        submenu: [...commands('View'), separator, ...roles('resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen')],
      },
      { label: '&Go', submenu: commands('Go') },
      ...(isMac ? roles('windowMenu') : []),
      { role: 'help', submenu: [...commands('Help'), ...(isMac ? [] : roles('about'))] },
    ]),
  );
}
