import { contextBridge, ipcRenderer } from 'electron';
import { CHANNELS, type DesktopBridge } from '#shared/desktop-bridge.ts';

declare const window: { postMessage(message: string, origin: string, ports: unknown[]): void };

// A port cannot cross the context bridge, but it can be posted to the page.
ipcRenderer.on(CHANNELS.port, ({ ports }) => window.postMessage(CHANNELS.port, '/', ports));

const bridge: DesktopBridge = {
  connect: () => ipcRenderer.send(CHANNELS.connect),
  onEngineLost: (listener) => void ipcRenderer.on(CHANNELS.lost, () => listener()),
  choosePath: (kind, title) => ipcRenderer.invoke(CHANNELS.choosePath, kind, title) as Promise<string | null>,
  showWorkspace: () => ipcRenderer.send(CHANNELS.showWorkspace),
  setMenu: (items) => ipcRenderer.send(CHANNELS.setMenu, items),
  onCommand: (listener) => void ipcRenderer.on(CHANNELS.command, (_event, id: string) => listener(id)),
  setTheme: (theme) => ipcRenderer.send(CHANNELS.setTheme, theme),
  onClosing: (save) =>
    void ipcRenderer.on(CHANNELS.closing, () => void save().then((saved) => ipcRenderer.send(CHANNELS.saved, saved))),
  onOpenRequest: (listener) => void ipcRenderer.on(CHANNELS.openRequest, (_event, path: string) => listener(path)),
};

contextBridge.exposeInMainWorld('desktop', bridge);
