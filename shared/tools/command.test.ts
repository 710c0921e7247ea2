import { expect, it } from 'vitest';
import { splitCommand } from './command.ts';

it.each([
  ['npx -y @acme/server "My Files"', ['npx', '-y', '@acme/server', 'My Files']],
  ['uvx notes', ['uvx', 'notes']],
  ["/usr/bin/server --root='a b'", ['/usr/bin/server', '--root=a b']],
  ['"C:\\Program Files\\node.exe" server.js', ['C:\\Program Files\\node.exe', 'server.js']],
  ['C:\\Program Files\\node.exe', ['C:\\Program Files\\node.exe']],
  ['/Applications/My Server/run', ['/Applications/My Server/run']],
])('reads the pasted command %s', (line, words) => {
  expect(splitCommand(line)).toEqual(words);
});
