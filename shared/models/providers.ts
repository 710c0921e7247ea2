export const PROVIDER_TYPES = [
  'openai',
  'azure',
  'openrouter',
  'anthropic',
  'gemini',
  'deepseek',
  'ollama',
  'lmstudio',
  'llamacpp',
  'vllm',
  'generic',
] as const;

export type ProviderType = (typeof PROVIDER_TYPES)[number];
export type ModelApi = 'chat' | 'responses';

/** What a user needs to know to connect. How a provider behaves on the wire is in the engine's adapters. */
export interface Provider {
  label: string;
  /** Its usual address, or an example where every user has their own. */
  address: string;
  isExampleAddress?: true;
  /** The first is the default. */
  apis: [ModelApi, ...ModelApi[]];
  /** Present where a key is required. */
  keyVariable?: string;
  /** Offered before the provider has been asked for its list. The first is suggested as the default. */
  suggested?: string[];
  /** Its list names what could be deployed, not what can be called. */
  listsNoDeployments?: true;
  advice?: string;
}

export const PROVIDERS: Record<ProviderType, Provider> = {
  openai: {
    label: 'OpenAI',
    address: 'https://api.openai.com/v1',
    apis: ['responses', 'chat'],
    keyVariable: 'OPENAI_API_KEY',
    suggested: ['gpt-5.6-luna', 'gpt-5.6-terra', 'gpt-5.6-sol'],
  },
  azure: {
    label: 'Azure OpenAI',
    address: 'https://RESOURCE.openai.azure.com/openai/v1',
    isExampleAddress: true,
    apis: ['responses', 'chat'],
    keyVariable: 'AZURE_OPENAI_API_KEY',
    listsNoDeployments: true,
    advice: 'Use the name of a deployment as the model. Under Model details, say which model it serves.',
  },
  openrouter: {
    label: 'OpenRouter',
    address: 'https://openrouter.ai/api/v1',
    apis: ['chat'],
    keyVariable: 'OPENROUTER_API_KEY',
    advice:
      'OpenRouter spreads calls over several hosts. Pin one under Advanced, so that evals compare like with like.',
  },
  anthropic: {
    label: 'Anthropic',
    address: 'https://api.anthropic.com/v1',
    apis: ['chat'],
    keyVariable: 'ANTHROPIC_API_KEY',
    advice: 'A key that is not scoped to one workspace also needs the header anthropic-workspace-id.',
  },
  gemini: {
    label: 'Gemini',
    address: 'https://generativelanguage.googleapis.com/v1beta/openai',
    apis: ['chat'],
    keyVariable: 'GEMINI_API_KEY',
  },
  deepseek: { label: 'DeepSeek', address: 'https://api.deepseek.com', apis: ['chat'], keyVariable: 'DEEPSEEK_API_KEY' },
  ollama: {
    label: 'Ollama',
    address: 'http://localhost:11434/v1',
    apis: ['chat', 'responses'],
    advice: 'Ollama often runs with a context of 4,096 tokens. Raise it in Ollama, then enter it under Model details.',
  },
  lmstudio: {
    label: 'LM Studio',
    address: 'http://localhost:1234/v1',
    apis: ['chat', 'responses'],
    advice: 'Start the server in LM Studio’s Developer tab first.',
  },
  llamacpp: {
    label: 'llama.cpp',
    address: 'http://localhost:8080/v1',
    apis: ['chat'],
    advice: 'Start llama-server with --jinja, which tool calls need.',
  },
  vllm: {
    label: 'vLLM',
    address: 'http://localhost:8000/v1',
    apis: ['chat', 'responses'],
    advice: 'Start vLLM with --enable-auto-tool-choice and --tool-call-parser, which tool calls need.',
  },
  generic: {
    label: 'OpenAI-compatible',
    address: 'https://models.example.com/v1',
    isExampleAddress: true,
    apis: ['chat', 'responses'],
  },
};
