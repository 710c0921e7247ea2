import { readFile } from 'node:fs/promises';
import { extname, isAbsolute, join, relative } from 'node:path';
import { packageRoot } from '#runtime/base/package.ts';

export const PAGE_FOLDER = join(packageRoot, 'out', 'renderer');

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' data:",
  "worker-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
  '.ttf': 'font/ttf',
};

/** A file of the built page with the headers that both hosts send, or null if the path names none. */
export async function pageFile(pathname: string, folder = PAGE_FOLDER) {
  try {
    const path = join(folder, pathname === '/' ? 'index.html' : decodeURIComponent(pathname));
    const inside = relative(folder, path);
    if (inside.startsWith('..') || isAbsolute(inside)) return null;
    const headers = {
      'content-type': MEDIA_TYPES[extname(path)] ?? 'application/octet-stream',
      'content-security-policy': CONTENT_SECURITY_POLICY,
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'no-referrer',
    };
    return { body: await readFile(path), headers };
  } catch {
    return null;
  }
}
