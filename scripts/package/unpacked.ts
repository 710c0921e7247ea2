import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const IMPORTED = /(?:from |import ?\(?)"([^"]+)"/g;

/** The built-in runtime runs on a plain Node, which cannot read the app's archive. This is all that it loads. */
export function builtInRuntimeFiles(app: string): string[] {
  const chunks = new Set(['llama.worker.js']);
  const packages = new Set<string>();
  for (const chunk of chunks) {
    for (const [, name = ''] of readFileSync(join(app, 'out', 'main', chunk), 'utf8').matchAll(IMPORTED)) {
      if (name.startsWith('./')) chunks.add(name.slice(2));
      else if (!name.startsWith('node:')) packages.add(name);
    }
  }
  const selector = [...packages].map((name) => `[name=${name}], [name=${name}] *`).join(', ');
  const found = execSync(`npm query "${selector}"`, { cwd: app, encoding: 'utf8', maxBuffer: Infinity });
  return [
    'package.json',
    ...[...chunks].map((chunk) => `out/main/${chunk}`),
    ...new Set((JSON.parse(found) as { name: string }[]).map(({ name }) => `**/node_modules/${name}/**`)),
  ];
}
