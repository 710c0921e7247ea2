import type { Command } from 'commander';
import { expect, it } from 'vitest';
import { buildProgram } from './program.ts';

function surfaceOf(command: Command, parents: string[] = []): string[] {
  const path = [...parents, command.name()];
  const operands = command.registeredArguments.map((argument) => {
    const name = (argument.argChoices?.join('|') ?? argument.name()) + (argument.variadic ? '...' : '');
    return argument.required ? `<${name}>` : `[${name}]`;
  });
  const flags = command.options.map(({ flags, argChoices, mandatory }) =>
    [`  ${flags}`, argChoices?.join('|'), mandatory && '(required)'].filter(Boolean).join(' '),
  );
  return [[...path, ...operands].join(' '), ...flags, ...command.commands.flatMap((child) => surfaceOf(child, path))];
}

// Scripts and CI jobs depend on these names. Update the snapshot to add a line, never to change or remove one.
it('keeps its commands and flags', async () => {
  await expect(`${surfaceOf(buildProgram()).join('\n')}\n`).toMatchFileSnapshot('program.snap');
});
