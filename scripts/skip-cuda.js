// On Linux x64, onnxruntime-node's install script fetches hundreds of megabytes of CUDA libraries from NuGet, and fails
// the whole install where it cannot. It skips files that exist, and npm runs this first. They are never loaded.
import { existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

// In a checkout this may run before anything is installed. `allowScripts` holds the script back there.
const folder = createRequire(import.meta.url)
  .resolve.paths('onnxruntime-node')
  ?.map((modules) => join(modules, 'onnxruntime-node', 'bin', 'napi-v6', 'linux', 'x64'))
  .find((path) => existsSync(path));
if (folder) {
  for (const provider of ['cuda', 'shared', 'tensorrt'])
    writeFileSync(join(folder, `libonnxruntime_providers_${provider}.so`), '', { flag: 'a' });
}
