import { existsSync, globSync, readFileSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Answerer } from '#testing/local-server.ts';
import { sitemap } from '#testing/web-site.ts';

const TYPES: Record<string, string> = { '.html': 'text/html', '.txt': 'text/plain', '.pdf': 'application/pdf' };

/** A folder as a static site, with or without a sitemap of all its pages. */
export function serveFolder(folder: string, { home = 'index.html', hasSitemap = false } = {}): Answerer {
  return ({ url, headers }, response) => {
    const origin = `http://${headers.host}`;
    const { pathname } = new URL(url, origin);
    const file = join(folder, pathname === '/' ? home : pathname.replace(/\/$/, '/index.html'));
    if (hasSitemap && pathname === '/sitemap.xml') {
      const pages = globSync('**/*.html', { cwd: folder }).sort();
      response.writeHead(200, { 'content-type': 'application/xml' });
      response.end(sitemap(pages.map((page) => `${origin}/${page}`)));
    } else if (existsSync(file) && statSync(file).isFile()) {
      response.writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream' });
      response.end(readFileSync(file));
    } else response.writeHead(404).end();
  };
}
