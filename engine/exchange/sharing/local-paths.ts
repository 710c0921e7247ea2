import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unlessAbsent } from '#runtime/base/disk.ts';
import { service } from '#runtime/base/scope.ts';
import type { Studio } from '../../studio/studio.ts';

/** As a program may print it: plain, as a URL, with the other slash, or inside JSON. */
function spellingsOf(folder: string): string[] {
  return [folder, unlessAbsent(() => realpathSync(folder)) ?? folder].flatMap((path) => [
    path,
    pathToFileURL(path).href,
    path.replaceAll('\\', '/'),
    path.replaceAll('\\', '\\\\'),
  ]);
}

/** Takes the user's folders out of a text. They get there through errors, such as an MCP server's stack trace. */
export const localPathHider = service(({ root, host }: Studio): ((text: string) => string) => {
  const folders: [folder: string, shown: string][] = [
    [homedir(), '~'],
    [host.home, '[settings]'],
    [root, '.'],
  ];
  const shownAs = new Map(
    folders
      .filter(([folder]) => dirname(folder) !== folder)
      .flatMap(([folder, shown]) => spellingsOf(folder).map((spelling) => [spelling, shown] as const)),
  );
  const anyOf = [...shownAs.keys()]
    .sort((a, b) => b.length - a.length)
    .map((spelling) => spelling.replace(/[^\w/]/g, '\\$&'))
    .join('|');
  // Not inside a longer path or a web address. In JSON text, a line may start with `\n`.
  const pattern = RegExp(`(?:(?<![\\w.~-])|(?<=\\\\[nt]))(?:${anyOf})(?![\\w-]|\\.\\w)`, 'g');
  return (text) => text.replace(pattern, (spelling) => shownAs.get(spelling) ?? spelling);
});
