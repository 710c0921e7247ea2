#!/usr/bin/env node
// The `bin` starts on the system's Node, which may be as old as 20. This file runs there, and imports nothing newer.
import { spawn } from 'node:child_process';
import module from 'node:module';
import { fileURLToPath } from 'node:url';
import { pinnedNode } from '#runtime/base/pinned-node.ts';

const NEEDED_MAJOR = 24;
const cli = new URL('./cli.js', import.meta.url);

function relaunch(node: string): void {
  const child = spawn(node, [fileURLToPath(cli), ...process.argv.slice(2)], {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    // On Windows the console has told the child already, and `kill` would end it without clean-up.
    process.on(signal, () => process.platform !== 'win32' && child.kill(signal));
  }
  child.on('exit', (code) => process.exit(code ?? 1));
}

if (parseInt(process.versions.node) >= NEEDED_MAJOR) {
  module.enableCompileCache();
  await import(/* @vite-ignore */ cli.href);
} else {
  const node = pinnedNode();
  if (node) {
    relaunch(node);
  } else {
    console.error(
      `Bundle Studio needs Node ${NEEDED_MAJOR}, and this is Node ${process.versions.node}. It brings its own as an optional dependency, ` +
        `which is missing here. Install again without --omit=optional, or install Node ${NEEDED_MAJOR}.`,
    );
    process.exitCode = 2;
  }
}
