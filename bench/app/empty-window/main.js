// The least that an Electron app can do: one sandboxed window of the studio's size, with a word in it.
import { app, BrowserWindow, Menu } from 'electron';

app.setPath('userData', app.commandLine.getSwitchValue('profile-folder'));
Menu.setApplicationMenu(null);
void app.whenReady().then(() => new BrowserWindow({ width: 1440, height: 900 }).loadFile('index.html'));
