import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page, test as base } from '@playwright/test';
import { createWorkspace } from '#engine/studio/starter.ts';
import { type Files, makeTempFolder, writeFiles, writeWorkspace } from '#testing/workspace.ts';
import { accessibilityFaults } from './accessibility.ts';
import { shareCompiledCode } from './compiled-code.ts';
import { withOwnDisplay } from './display.ts';
import { CLI, type RunningStudio, startElectron, startInBrowser } from './hosts.ts';

/** The studio as a user has it: in Electron or in a browser, on a workspace and settings of its own. */
export class StudioDriver {
  readonly #folder = makeTempFolder();
  readonly root = join(this.#folder, 'workspace');
  readonly home = join(this.#folder, 'home');
  readonly env: Record<string, string>;
  readonly host: string;
  readonly pageErrors: string[] = [];
  #running: RunningStudio | undefined;
  #downloads = 0;

  constructor(host: string) {
    this.host = host;
    const inherited = Object.entries(process.env).filter(([name]) => !/API_KEY|^ELECTRON_RUN_AS_NODE$/.test(name));
    this.env = { ...Object.fromEntries(inherited), BUNDLE_STUDIO_HOME: this.home };
    mkdirSync(this.home);
  }

  get running(): RunningStudio {
    if (!this.#running) throw new Error('The studio is not open.');
    return this.#running;
  }

  get page(): Page {
    return this.running.page;
  }

  /** One-time hints are closed already, unless `firstRun` is set. */
  async open(workspace: Files | 'starter' = {}, { firstRun = false } = {}): Promise<Page> {
    if (workspace === 'starter') createWorkspace(this.root, 'starter');
    else writeWorkspace(this.root, workspace);
    if (!firstRun) writeFiles(this.home, { 'preferences.json': JSON.stringify({ seen: ['first-run', 'guide'] }) });
    return this.start(this.root);
  }

  /** With null, the studio chooses the workspace, as it does for `npm start`. */
  async start(root: string | null): Promise<Page> {
    if (this.host === 'electron') shareCompiledCode(this.home);
    this.#running = await (this.host === 'electron' ? startElectron : startInBrowser)(root, this.env);
    this.page.setDefaultTimeout(30_000);
    // Without a graphics card, a spinner takes a whole core.
    await this.page.emulateMedia({ reducedMotion: 'reduce' });
    this.page.on('pageerror', (error) => this.pageErrors.push(error.stack ?? error.message));
    await this.page.getByRole('navigation', { name: 'Screens' }).waitFor();
    return this.page;
  }

  async close(): Promise<void> {
    await this.#running?.close();
    this.#running = undefined;
  }

  async restart(): Promise<Page> {
    await this.close();
    return this.start(this.root);
  }

  read(path: string): string {
    return readFileSync(join(this.root, path), 'utf8');
  }

  write(files: Files): void {
    writeFiles(this.root, files);
  }

  /** Runs the built command line on the same workspace and settings. */
  cli(...args: string[]): Promise<{ code: number; stdout: string; stderr: string }> {
    return new Promise((resolve) => {
      execFile(process.execPath, [CLI, ...args, '-w', this.root], { env: this.env }, (error, stdout, stderr) =>
        resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
      );
    });
  }

  /** Runs a command, or opens an object, from the palette. */
  async command(title: string): Promise<void> {
    await this.page.getByRole('button', { name: 'Search and commands' }).click();
    const palette = this.page.getByRole('dialog', { name: 'Search and commands' });
    await palette.getByRole('combobox').fill(title);
    await palette.getByRole('option', { name: title }).first().click();
  }

  /** Gives the path of the file that `action` downloads. */
  async download(action: () => Promise<unknown>, name = 'download'): Promise<string> {
    const path = join(this.#folder, `${++this.#downloads}-${name}`);
    await this.running.download(action, path);
    return path;
  }

  async inBothThemes(look: (theme: 'light' | 'dark') => Promise<unknown>): Promise<void> {
    for (const colorScheme of ['dark', 'light'] as const) {
      await this.page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await expect(this.page.locator('html')).toHaveAttribute('data-theme', colorScheme);
      await look(colorScheme);
    }
  }

  /** Checks what is on screen with axe, in both themes. With SCREENSHOTS set to a folder, also saves pictures there. */
  async review(name: string): Promise<void> {
    // Both hosts show the same page, so once is enough.
    if (this.host !== 'electron') return;
    await this.inBothThemes(async (theme) => {
      const folder = process.env.SCREENSHOTS;
      if (folder) await this.page.screenshot({ path: join(folder, `${name}-${theme}.png`), animations: 'disabled' });
      // The themes differ only in their colours.
      const found = await accessibilityFaults(this.page, theme === 'dark' ? ['color-contrast'] : undefined);
      expect.soft(found, `${name}, ${theme}`).toEqual([]);
    });
  }

  async dispose(): Promise<void> {
    await this.close();
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

export const test = base.extend<{ studio: StudioDriver }, { display: void }>({
  display: [({ browserName: _ }, use) => withOwnDisplay(use), { scope: 'worker', auto: true }],
  studio: async ({ browserName: _ }, use, testInfo) => {
    const studio = new StudioDriver(testInfo.project.name);
    await use(studio);
    if (testInfo.status !== testInfo.expectedStatus) {
      await Promise.try(() => studio.page.screenshot({ path: testInfo.outputPath('failure.png') })).catch(() => {});
    }
    await studio.dispose();
    expect(studio.pageErrors).toEqual([]);
  },
});

export { expect };
