const FULL = 'the disk is full. Free some space, then try again.';
const READ_ONLY = 'its folder is read-only. Allow writing, or copy the workspace to a place where you can write.';

const DAMAGED =
  'The history is damaged: it holds past threads, evals and revisions. Agents and bundles are not affected. ' +
  'Start a new one, or move the .studio folder away.';

/** By SQLite's primary result code, or by the system's error code. */
const EXPLANATIONS: Record<string, string> = {
  SQLITE_CORRUPT: DAMAGED,
  SQLITE_NOTADB: DAMAGED,
  SQLITE_FULL: `The history cannot be written: ${FULL}`,
  SQLITE_READONLY: `The history cannot be written: ${READ_ONLY}`,
  SQLITE_CANTOPEN: `The history cannot be opened, most likely because ${READ_ONLY}`,
  SQLITE_IOERR: 'The disk failed to read or write the history. It may be full, or no longer connected.',
  SQLITE_BUSY: 'Another program is keeping the history locked. Try again when it has finished.',
  ENOSPC: 'The disk is full. Free some space, then try again.',
  EDQUOT: 'Your disk quota is used up. Free some space, then try again.',
  EROFS: 'The disk is read-only. Work in a place where you can write.',
  EACCES: 'You do not have permission. Allow access, or work in another folder.',
};

function codeOf(error: Error): string {
  return 'code' in error && typeof error.code === 'string' ? error.code.split('_', 2).join('_') : '';
}

export function isDamagedHistory(error: unknown): boolean {
  return error instanceof Error && (EXPLANATIONS[codeOf(error)] === DAMAGED || isDamagedHistory(error.cause));
}

/** Any read or write can meet these faults, and the words that they come with were not written for a user. */
export function explainStorageFault(error: Error): string | undefined {
  const explanation = EXPLANATIONS[codeOf(error)];
  const path = 'path' in error && typeof error.path === 'string' ? error.path : undefined;
  // Sockets fail with EACCES too.
  if (codeOf(error) === 'EACCES' && !path) return undefined;
  return explanation && path ? `${path}: ${explanation}` : explanation;
}
