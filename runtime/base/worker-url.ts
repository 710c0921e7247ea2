/**
 * Where a `*.worker.ts` file can be started from: beside its caller when running from source,
 * and beside every other chunk once built.
 */
export function workerUrl(name: string, callerUrl: string): URL {
  return new URL(`./${name}.worker.${callerUrl.endsWith('.ts') ? 'ts' : 'js'}`, callerUrl);
}
