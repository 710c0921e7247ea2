import type { LocalModel } from '#shared/models/built-in.ts';

/** Enough for a prompt of several bundles and their results, without taking more memory than the weights do. */
export const USUAL_CONTEXT = 16_384;

export interface CatalogueEntry extends Omit<LocalModel, 'isOwnFile' | 'state'> {
  repository: string;
  /** Pinned, so that the checksum stays true. */
  revision: string;
  file: string;
  sha256: string;
  thinks: boolean;
}

const GB = 1e9;

/** Memory is the weights, the usual context and working space. */
export const CATALOGUE: CatalogueEntry[] = [
  {
    id: 'qwen3-4b-instruct',
    name: 'Qwen3 4B Instruct',
    purpose: 'chat',
    summary: 'Calls tools and answers at once, in many languages. Suits most laptops.',
    licence: 'Apache-2.0',
    isRecommended: true,
    bytes: 2_497_281_120,
    memory: 6 * GB,
    thinks: false,
    repository: 'unsloth/Qwen3-4B-Instruct-2507-GGUF',
    revision: 'a06e946bb6b655725eafa393f4a9745d460374c9',
    file: 'Qwen3-4B-Instruct-2507-Q4_K_M.gguf',
    sha256: '3605803b982cb64aead44f6c1b2ae36e3acdb41d8e46c8a94c6533bc4c67e597',
  },
  {
    id: 'qwen3-1.7b',
    name: 'Qwen3 1.7B',
    purpose: 'chat',
    summary: 'For a computer with little memory. Copes with a few tools.',
    licence: 'Apache-2.0',
    bytes: 1_282_439_264,
    memory: 4 * GB,
    thinks: true,
    repository: 'ggml-org/Qwen3-1.7B-GGUF',
    revision: 'daeb8e2d528a760970442092f6bf1e55c3b659eb',
    file: 'Qwen3-1.7B-Q4_K_M.gguf',
    sha256: 'd2387ca2dbfee2ffabce7120d3770dadca0b293052bc2f0e138fdc940d9bc7b5',
  },
  {
    id: 'qwen3-8b',
    name: 'Qwen3 8B',
    purpose: 'chat',
    summary: 'Reasons before it acts. Slower, for tasks of several steps.',
    licence: 'Apache-2.0',
    bytes: 5_027_783_488,
    memory: 9 * GB,
    thinks: true,
    repository: 'Qwen/Qwen3-8B-GGUF',
    revision: '7c41481f57cb95916b40956ab2f0b139b296d974',
    file: 'Qwen3-8B-Q4_K_M.gguf',
    sha256: 'd98cdcbd03e17ce47681435b5150e34c1417f50b5c0019dd560e4882c5745785',
  },
  {
    id: 'gpt-oss-20b',
    name: 'gpt-oss 20B',
    purpose: 'chat',
    summary: 'OpenAI’s open model, trained for tool use. For a workstation.',
    licence: 'Apache-2.0',
    bytes: 12_109_566_624,
    memory: 15 * GB,
    thinks: true,
    repository: 'ggml-org/gpt-oss-20b-GGUF',
    revision: 'ef9b12f2ff56c69cf32153a02784e7a3c88bf524',
    file: 'gpt-oss-20b-MXFP4.gguf',
    sha256: '27cd6c432c7672cb812a92f611cf3ba7bbc35928262bb1e1253ff4ee6ae35901',
  },
  {
    id: 'qwen3-embedding',
    name: 'Qwen3 Embedding 0.6B',
    purpose: 'embedding',
    summary: 'Searches documents by meaning, in many languages. It does not chat.',
    licence: 'Apache-2.0',
    bytes: 639_150_592,
    memory: 2 * GB,
    thinks: false,
    repository: 'Qwen/Qwen3-Embedding-0.6B-GGUF',
    revision: '370f27d7550e0def9b39c1f16d3fbaa13aa67728',
    file: 'Qwen3-Embedding-0.6B-Q8_0.gguf',
    sha256: '06507c7b42688469c4e7298b0a1e16deff06caf291cf0a5b278c308249c3e439',
  },
];
