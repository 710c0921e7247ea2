// Started by .ci/disk-faults, which gives it a mount namespace.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { agentFiles, bundleFiles, writeFiles, writeWorkspace } from '#testing/workspace.ts';
import { typeAtEnd } from '../support/editor.ts';
import { expect, type StudioDriver, test } from '../support/fixture.ts';
import { CLI } from '../support/hosts.ts';

const DISK_BYTES = 4_000_000;
const INSTRUCTIONS = 'bundles/manners/instructions.md';
const FILES = {
  ...agentFiles('helper', { name: 'Helper', bundles: ['manners'] }),
  ...bundleFiles('manners', {
    name: 'Manners',
    instructions: 'Be kind.',
    cases: [{ id: 'hello', input: 'Hi', expect: [{ contains: 'Hello' }] }],
  }),
};

test.beforeEach(({ studio }) => {
  const isOwnNamespace = /^\s*0\s+\d+\s+1\s*$/.test(readFileSync('/proc/self/uid_map', 'utf8'));
  if (!isOwnNamespace) throw new Error('Run this through .ci/disk-faults.');
  mkdirSync(studio.root);
  execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${DISK_BYTES}`, 'tmpfs', studio.root]);
  writeWorkspace(studio.root, FILES);
  writeFiles(studio.home, { 'cases.csv': 'input,expected\nBye,Goodbye\n' });
});

test.afterEach(async ({ studio }) => {
  await studio.close();
  execFileSync('umount', ['--lazy', studio.root]);
});

function writingCommands({ root, home }: StudioDriver): string[][] {
  return [
    ['run', 'helper', 'Hi', '--model', 'dry-run'],
    ['eval', 'helper', '--model', 'dry-run'],
    ['import', 'cases', join(home, 'cases.csv'), '--bundle', 'manners'],
    ['init', join(root, 'another')],
  ];
}

function expectCommandsToSay(studio: StudioDriver, cause: RegExp, prefix: string[] = []): void {
  for (const command of writingCommands(studio)) {
    const [program, ...args] = [...prefix, process.execPath, CLI, ...command, '-w', studio.root];
    const { status, stderr } = spawnSync(program, args, { env: studio.env, encoding: 'utf8' });
    expect.soft({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(cause) });
    expect(stderr).not.toMatch(/^\s+at /m);
  }
  expect(studio.read('bundles/manners/evals.yaml')).not.toContain('Bye');
}

/** Types an edit that cannot be saved, lets `mend` end the fault, and saves it after all. */
async function expectEditToWait(studio: StudioDriver, page: Page, cause: RegExp, mend: () => unknown): Promise<void> {
  await studio.command('Manners');
  await typeAtEnd(page, ' Be brief.');
  await page.getByRole('button', { name: 'Not saved' }).click();
  await expect(page.getByRole('dialog', { name: 'Edits that are not saved' })).toContainText(cause);
  await studio.review(`disk-${test.info().title.split(' ')[1]}`);
  expect(studio.read(INSTRUCTIONS)).toBe('Be kind.');
  mend();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect.poll(() => studio.read(INSTRUCTIONS)).toBe('Be kind. Be brief.');
}

test('a full disk is named, spoils no file, and work goes on once there is room', async ({ studio }) => {
  const ballast = join(studio.root, 'ballast');
  const fill = () => expect(() => writeFileSync(ballast, Buffer.alloc(2 * DISK_BYTES))).toThrow('ENOSPC');
  const works = async () => expect(await studio.cli(...writingCommands(studio)[0])).toMatchObject({ code: 0 });
  fill();
  expectCommandsToSay(studio, /disk is full|may be full/);
  rmSync(ballast);
  await works();

  const page = await studio.open();
  await expect(page.getByRole('group', { name: 'Agent Helper', exact: true })).toBeVisible();
  fill();
  expectCommandsToSay(studio, /disk is full|may be full/);
  await expectEditToWait(studio, page, /the disk is full/, () => rmSync(ballast));
  await works();
});

test('a read-only disk can be read and checked, and says why nothing is saved', async ({ studio }) => {
  const remount = (mode: string) => execFileSync('mount', ['-o', `remount,${mode}`, studio.root]);
  await studio.cli(...writingCommands(studio)[0]);
  writeFiles(studio.home, { 'preferences.json': JSON.stringify({ seen: ['first-run', 'guide'] }) });
  remount('ro');
  expect(await studio.cli('check')).toMatchObject({ code: 0 });
  expectCommandsToSay(studio, /read-only/);

  const page = await studio.start(studio.root);
  const banner = page.getByRole('status').filter({ hasText: /history.*read-only/ });
  await expect(banner).toBeVisible();
  await expectEditToWait(studio, page, /read-only/, () => remount('rw'));
  await Promise.all([page.waitForEvent('load'), banner.getByRole('button', { name: 'Reopen' }).click()]);
  await studio.command('Threads');
  await expect(page.getByText('Hi', { exact: true }).first()).toBeVisible();
});

test('a folder without write permission says so', async ({ studio }) => {
  // A user namespace with no mapping has none of root's power over permissions.
  const asPlainUser = ['unshare', '--user'];
  execFileSync('chmod', ['-R', 'a-w', studio.root]);
  expectCommandsToSay(studio, /read-only|permission/, asPlainUser);
  await studio.cli(...writingCommands(studio)[0]);
  execFileSync('chmod', ['-R', 'a-w', studio.root]);
  expectCommandsToSay(studio, /read-only|permission/, asPlainUser);
});
