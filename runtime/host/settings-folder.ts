import { resolve } from 'node:path';
import envPaths from 'env-paths';

export function settingsFolder(env: NodeJS.ProcessEnv): string {
  return resolve(env.BUNDLE_STUDIO_HOME || envPaths('bundle-studio', { suffix: '' }).config);
}
