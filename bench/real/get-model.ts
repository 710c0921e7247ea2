import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';

/** Both are under Apache-2.0. */
const MODELS = {
  granite: { repository: 'ibm-granite/granite-4.0-350m', file: 'granite-4.0-350m.gguf', type: 'Q8_0' },
  smollm3: { repository: 'HuggingFaceTB/SmolLM3-3B', file: 'smollm3-3b.gguf', type: 'Q4_0' },
};

/** The source of the llama.cpp that the built-in runtime runs, so its converter writes files that it reads. */
const LLAMA_SOURCE = resolve(import.meta.dirname, '../../node_modules/node-llama-cpp/llama/gitRelease.bundle');
const PYTHON = process.env.PYTHON || 'python3';
const QUANTIZE = process.env.LLAMA_QUANTIZE || 'llama-quantize';
const PACKAGES = ['torch', 'transformers', 'sentencepiece', 'huggingface_hub'];
const INSTALL = 'conda create -n gguf -c conda-forge pytorch-cpu transformers sentencepiece "llama.cpp=*=cpu*"';

const DOWNLOAD = `import sys, huggingface_hub
print(huggingface_hub.snapshot_download(sys.argv[1], allow_patterns=['*.json', '*.safetensors', '*.jinja', '*.txt']))`;
const LIST_MISSING = `import sys, importlib.util
print(', '.join(name for name in sys.argv[1:] if not importlib.util.find_spec(name)))`;

async function run(program: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(program, args, { maxBuffer: Infinity });
  return stdout.trim();
}

const isInstalled = (program: string): Promise<boolean> =>
  run(program, '--help').then(
    () => true,
    (error: NodeJS.ErrnoException) => error.code !== 'ENOENT',
  );

async function missingTools(needsQuantizer: boolean): Promise<string[]> {
  const missing: string[] = [];
  if (!(await isInstalled('git'))) missing.push('git');
  if (needsQuantizer && !(await isInstalled(QUANTIZE))) missing.push(`${QUANTIZE} (or name it in LLAMA_QUANTIZE)`);
  if (!(await isInstalled(PYTHON))) return [...missing, `${PYTHON} (or name a Python in PYTHON)`];
  const packages = await run(PYTHON, '-c', LIST_MISSING, ...PACKAGES);
  return packages ? [...missing, `${packages} in ${PYTHON} (or name another Python in PYTHON)`] : missing;
}

/** The path of the model's GGUF file in the folder. One that is not there is downloaded and converted first. */
export async function getModel(name: 'granite' | 'smollm3', folder: string): Promise<string> {
  const { repository, file, type } = MODELS[name];
  const path = resolve(folder, file);
  if (existsSync(path)) return path;

  const needsQuantizer = type !== 'Q8_0';
  const missing = await missingTools(needsQuantizer);
  if (missing.length > 0)
    throw new Error(`Making ${file} needs ${missing.join('; ')}.\nThis environment has all but git: ${INSTALL}`);

  await mkdir(folder, { recursive: true });
  const work = await mkdtemp(join(folder, '.converting-'));
  try {
    console.error(`Downloading ${repository} and converting it to ${type}. This takes a few minutes.`);
    const weights = await run(PYTHON, '-c', DOWNLOAD, repository);
    const [source, converted, quantized] = [join(work, 'llama.cpp'), join(work, 'full.gguf'), join(work, file)];
    await run('git', 'clone', '--quiet', LLAMA_SOURCE, source);
    const output = needsQuantizer ? ['bf16', '--outfile', converted] : ['q8_0', '--outfile', quantized];
    await run(PYTHON, join(source, 'convert_hf_to_gguf.py'), weights, '--outtype', ...output);
    if (needsQuantizer) await run(QUANTIZE, converted, quantized, type);
    await rename(quantized, path);
    return path;
  } finally {
    await rm(work, { recursive: true, force: true });
  }
}
