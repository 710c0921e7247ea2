import type { GgufMetadata } from 'node-llama-cpp';
import { messageOf } from '#shared/errors.ts';
import { ModelError } from '../../model.ts';
import { ChatTemplate } from './template.ts';

/** What llama.cpp too assumes of a file that has no template. It has no place for tools. */
const CHATML = String.raw`{% for message in messages %}{{ '<|im_start|>' + message.role + '\n' + message.content + '<|im_end|>\n' }}{% endfor %}{{ '<|im_start|>assistant\n' }}`;

export interface FileTemplates {
  plain: ChatTemplate;
  /** Some files carry a second template for conversations with tools. */
  withTools: ChatTemplate;
  /** The text of both. */
  source: string;
}

export function readTemplates({ tokenizer }: GgufMetadata): FileTemplates {
  const { chat_template: own, ggml } = tokenizer;
  const { 'chat_template.tool_use': forTools = '' } = tokenizer as { 'chat_template.tool_use'?: string };
  const spelled = (token: number | undefined) => ggml.tokens[token ?? -1] ?? '';
  // llama.cpp's defaults, for a SentencePiece vocabulary that names neither.
  const [bos, eos] = ggml.model === 'llama' ? [1, 2] : [];
  const tokens = { bos_token: spelled(ggml.bos_token_id ?? bos), eos_token: spelled(ggml.eos_token_id ?? eos) };
  try {
    const plain = new ChatTemplate(own || CHATML, tokens);
    return {
      plain,
      withTools: forTools ? new ChatTemplate(forTools, tokens) : plain,
      source: (own || CHATML) + forTools,
    };
  } catch (error) {
    throw templateFailure(error);
  }
}

export function templateFailure(error: unknown): ModelError {
  const remedy = 'Run the file in llama.cpp, Ollama or LM Studio, and connect to that.';
  return new ModelError('rejected-setting', `The model’s chat template failed: “${messageOf(error)}” ${remedy}`);
}
