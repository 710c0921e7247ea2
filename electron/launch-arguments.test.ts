import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { parseLaunchArguments } from './launch-arguments.ts';

const cwd = resolve('home');

it('finds the folder among Chromium’s switches, packaged or not', () => {
  const root = resolve(cwd, 'my agents');
  expect(parseLaunchArguments(['electron', '--inspect=0', '.', 'my agents'], false, cwd)).toEqual({ root });
  expect(parseLaunchArguments(['bundle-studio', '--no-sandbox', 'my agents'], true, cwd)).toEqual({ root });
  expect(parseLaunchArguments(['electron', '.'], false, cwd)).toEqual({});
});

it('takes the options that the command line passes on', () => {
  const options = { root: cwd, modelOverride: { model: 'dry-run' } };
  const argv = ['electron', '.', `--launch-options=${JSON.stringify(options)}`];
  expect(parseLaunchArguments(argv, false, cwd)).toEqual(options);
});
