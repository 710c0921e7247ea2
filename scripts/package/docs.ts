import { globSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { packageRoot } from '#runtime/base/package.ts';

const LINK = /\[([^\]]*)\]\((?!\w+:|#)([^)]+)\)/g;

/** The manual by its paths in the runtime's package, whose README is the page on hosting. */
export function packagedDocs(): Map<string, string | Buffer> {
  const docs = new Map<string, string | Buffer>();
  const read = (name: string) => readFileSync(join(packageRoot, 'docs', name));
  // What a link leaves the manual for is not in the package.
  const page = (name: string, folder: string) =>
    String(read(name)).replace(LINK, (_link, words: string, target: string) =>
      target.startsWith('../') ? words : `[${words}](${posix.join(folder, target)})`,
    );
  for (const name of globSync('*.*', { cwd: join(packageRoot, 'docs') }))
    docs.set(`docs/${name}`, name.endsWith('.md') ? page(name, '.') : read(name));
  return docs.set('README.md', page('hosting.md', 'docs'));
}
