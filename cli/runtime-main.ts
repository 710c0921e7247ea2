#!/usr/bin/env node
// The `bin` of the runtime's own package. It brings no Node, so it checks the one that it finds before it loads the rest.
import { Command } from 'commander';
import { requireRecentNode } from '#runtime/base/node-version.ts';
import { VERSION } from '#runtime/base/package.ts';
import { addCommonFlags } from './command.ts';
import { registerHost } from './commands/host.ts';
import { runProgram } from './run-program.ts';

const program = new Command('bundle-studio-runtime')
  .description('Serve a release of Bundle Studio.')
  .version(VERSION)
  .configureHelp({ showGlobalOptions: true })
  .exitOverride()
  .hook('preAction', requireRecentNode);
registerHost(addCommonFlags(program));
await runProgram(program);
