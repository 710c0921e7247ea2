import { app, protocol, session, shell } from 'electron';
import { pageFile } from '#engine/studio/page-files.ts';
import { APP_URL, isAppUrl, isSafeToOpen } from './urls.ts';

const GRANTED = new Set(['clipboard-sanitized-write', 'fullscreen']);

/** Must run before the app is ready. */
export function lockDown(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ]);
  app.on('web-contents-created', (_event, contents) => {
    // A reload, as when another workspace is opened, counts as a navigation too.
    contents.on('will-navigate', (event) => {
      if (event.url !== APP_URL) event.preventDefault();
    });
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(({ url }) => {
      if (isSafeToOpen(url)) void shell.openExternal(url);
      return { action: 'deny' };
    });
  });
}

export function servePage(): void {
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(GRANTED.has(permission)),
  );
  session.defaultSession.setPermissionCheckHandler((_contents, permission) => GRANTED.has(permission));
  // The spell checker would download dictionaries, and the studio makes no traffic of its own.
  session.defaultSession.setSpellCheckerLanguages([]);
  protocol.handle('app', async ({ url }) => {
    const file = isAppUrl(url) ? await pageFile(new URL(url).pathname) : null;
    return file ? new Response(file.body, { headers: file.headers }) : new Response('Not found', { status: 404 });
  });
}
