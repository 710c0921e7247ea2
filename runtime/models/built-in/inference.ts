import { randomInt } from 'node:crypto';
import { availableParallelism } from 'node:os';
import {
  type ChatModelFunctions,
  getLlama,
  LlamaChat,
  type LlamaEmbeddingContext,
  LlamaLogLevel,
  type LlamaModel,
  readGgufFileInfo,
} from 'node-llama-cpp';
import { messageOf } from '#shared/errors.ts';
import { ModelError } from '../model.ts';
import type { ChatBody } from '../wire/chat-request.ts';
import { chatHistory } from './chat-history.ts';
import { grammarSchema, withoutPlaceholders } from './grammar-schema.ts';
import type { Inspection } from './protocol.ts';

const USUAL_MAX_OUTPUT = 4096;
/** Kept free so that the library never drops old messages to make room. */
const SPARE_TOKENS = 32;
const EMBEDDING_CONTEXT = 2048;
/** Greedy decoding makes small reasoning models repeat themselves. */
const SAMPLING = { temperature: 0.6, topK: 20, topP: 0.95 };

export async function inspect(path: string): Promise<Inspection> {
  const { architectureMetadata: facts, metadata } = await readGgufFileInfo(path, {
    sourceType: 'filesystem',
    readTensorInfo: false,
  });
  const template = metadata.tokenizer.chat_template;
  return {
    purpose: facts.pooling_type || facts.attention?.causal === false ? 'embedding' : 'chat',
    contextWindow: facts.context_length ?? EMBEDDING_CONTEXT,
    thinks: template && !/think|thought|reason|analysis/i.test(template) ? false : null,
  };
}

function cannotLoad(error: unknown): never {
  throw new ModelError('rejected-setting', `The built-in runtime could not load the model: ${messageOf(error)}`);
}

async function loadModel(modelPath: string): Promise<LlamaModel> {
  const options = { build: 'never', skipDownload: true, progressLogs: false, logLevel: LlamaLogLevel.fatal } as const;
  const llama = await getLlama(options);
  // Its default is at least four threads, which crawl on fewer cores.
  llama.maxThreads = Math.min(llama.cpuMathCores, availableParallelism());
  return llama.loadModel({ modelPath });
}

/** One loaded model. It takes one job at a time, and reuses what the last prompt has in common with the next. */
export class Inference {
  readonly #model: LlamaModel;
  #chat: { chat: LlamaChat; contextSize: number } | undefined;
  #embedder: LlamaEmbeddingContext | undefined;

  static async load(path: string): Promise<Inference> {
    return new Inference(await loadModel(path).catch(cannotLoad));
  }

  constructor(model: LlamaModel) {
    this.#model = model;
  }

  /** Answers in the chunks of a Chat Completions stream. */
  async chat(body: ChatBody, contextSize: number, signal: AbortSignal, emit: (chunk: object) => void): Promise<void> {
    const chat = await this.#chatAt(contextSize).catch(cannotLoad);
    const history = chatHistory(body.messages);
    const tools = new Map(body.tools?.map(({ function: tool }) => [tool.name, tool]));
    const described = [...tools].map(([name, tool]) => [
      name,
      { description: tool.description, params: grammarSchema(tool.parameters) },
    ]);
    const functions = tools.size > 0 ? (Object.fromEntries(described) as ChatModelFunctions) : undefined;

    const { contextText } = chat.chatWrapper.generateContextState({
      chatHistory: history,
      availableFunctions: functions,
    });
    const input = contextText.tokenize(this.#model.tokenizer);
    const room = chat.context.contextSize - input.length - SPARE_TOKENS;
    if (room <= 0) {
      const sizes = `${input.length} tokens, and the model’s context holds ${chat.context.contextSize}`;
      throw new ModelError(
        'provider',
        `The prompt has ${sizes}. Use fewer bundles, or raise the context under Model details.`,
      );
    }
    const cached = chat.sequence.compareContextTokens(input).firstDifferentIndex;
    let reasoning = 0;
    const before = chat.sequence.tokenMeter.usedOutputTokens;
    const { functionCalls = [], metadata } = await chat.generateResponse<ChatModelFunctions>(history, {
      ...SAMPLING,
      seed: randomInt(2 ** 31),
      signal,
      functions,
      maxTokens: Math.min(room, (body.max_tokens as number | undefined) ?? USUAL_MAX_OUTPUT),
      budgets: { thoughtTokens: body.thinking_budget_tokens as number | undefined },
      contextShift: { size: 1 },
      onResponseChunk({ type, text, tokens }) {
        if (type === 'segment') reasoning += tokens.length;
        emit({ choices: [{ delta: { [type === 'segment' ? 'reasoning_content' : 'content']: text } }] });
      },
    });
    const output = Math.max(reasoning, chat.sequence.tokenMeter.usedOutputTokens - before);

    const calls = functionCalls.map(({ functionName: name, params }, index) => ({
      index,
      function: { name, arguments: JSON.stringify(withoutPlaceholders(params ?? {}, tools.get(name)?.parameters)) },
    }));
    emit({
      choices: [
        { delta: { tool_calls: calls }, finish_reason: metadata.stopReason === 'maxTokens' ? 'length' : 'stop' },
      ],
      usage: {
        prompt_tokens: input.length,
        prompt_tokens_details: { cached_tokens: cached },
        completion_tokens: output,
        completion_tokens_details: { reasoning_tokens: reasoning },
      },
    });
  }

  /** A text that is longer than the model can take is represented by its beginning. */
  async embed(text: string): Promise<readonly number[]> {
    const size = Math.min(EMBEDDING_CONTEXT, this.#model.trainContextSize);
    this.#embedder ??= await this.#model
      .createEmbeddingContext({ contextSize: size, batchSize: size })
      .catch(cannotLoad);
    const tokens = this.#model.tokenize(text.trim() || '.').slice(0, size - SPARE_TOKENS);
    return (await this.#embedder.getEmbeddingFor(tokens)).vector;
  }

  async #chatAt(contextSize: number): Promise<LlamaChat> {
    if (this.#chat?.contextSize !== contextSize) {
      await this.#chat?.chat.context.dispose();
      this.#chat = undefined;
      const context = await this.#model.createContext({ contextSize: { max: contextSize } });
      this.#chat = { contextSize, chat: new LlamaChat({ contextSequence: context.getSequence() }) };
    }
    return this.#chat.chat;
  }
}
