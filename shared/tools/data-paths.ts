import { StudioError } from '../errors.ts';
import { paths } from '../workspace/paths.ts';

/** A relative path without `.` and `..`, with forward slashes. Null if it is absolute or climbs out of its root. */
export function innerPath(path: string): string | null {
  if (/^([\\/]|~([\\/]|$)|[a-z]:[\\/]|[a-z]+:\/\/)|\p{Cc}/iu.test(path)) return null;
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.pop() === undefined) return null;
    if (!['', '.', '..'].includes(part)) parts.push(part);
  }
  return parts.join('/');
}

/** The workspace path of something that a bundle names. */
export function bundlePath(bundleId: string, path: string): string {
  const inner = innerPath(path);
  if (inner === null) {
    throw new StudioError(
      'refused',
      `${paths.bundle(bundleId)}: “${path}” is outside the bundle. Use a path inside the bundle’s own folder.`,
    );
  }
  return inner ? `${paths.bundleFolder(bundleId)}/${inner}` : paths.bundleFolder(bundleId);
}

export function recordingsPath(definitionName: string): string {
  return `recordings/${definitionName.replace(/[^\p{L}\p{N}_-]/gu, '_')}`;
}

export function recordingsFolder(bundleId: string, definitionName: string): string {
  return bundlePath(bundleId, recordingsPath(definitionName));
}
