// Usage: npm run package [-- TARGET…], where a target is one of electron-builder's, such as dir or tar.gz.
import { join } from 'node:path';
import { build, Platform } from 'electron-builder';
import { packageRoot } from '#runtime/base/package.ts';
import { builderConfig } from './config.ts';
import { stageApp } from './stage.ts';

const output = join(packageRoot, 'dist');
const projectDir = join(output, 'app');

stageApp(projectDir);
await build({
  projectDir,
  config: builderConfig(projectDir, output),
  targets: Platform.current().createTarget(process.argv.slice(2)),
  publish: 'never',
});
