import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from '@playwright/test';

/** Each spec has new settings, and would compile the whole app again. Those that run in turn share the result. */
export function shareCompiledCode(home: string): void {
  const { project, parallelIndex } = test.info();
  mkdirSync(join(home, 'window'), { recursive: true });
  for (const name of ['Code Cache', 'engine-code']) {
    const [shared, own] = [join(project.outputDir, `compiled-${parallelIndex}`, name), join(home, 'window', name)];
    mkdirSync(shared, { recursive: true });
    if (!existsSync(own)) symlinkSync(shared, own, 'junction');
  }
}
