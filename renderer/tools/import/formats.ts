import { type ToolImport, toolImportSchema } from '#shared/tools/import.ts';

export const FORMAT_NAMES = toolImportSchema.shape.format.options;

export const FORMATS: Record<
  ToolImport['format'],
  { label: string; noun: string; description: string; example: string }
> = {
  tools: {
    label: 'Function definitions',
    noun: 'tool',
    description: 'JSON or JSON Lines, as written for OpenAI, Anthropic, Gemini or MCP. Each becomes a canned tool.',
    example: '[{ "name": "get_weather", "description": "…", "parameters": { … } }]',
  },
  openapi: {
    label: 'OpenAPI document',
    noun: 'operation',
    description: 'OpenAPI 3 or Swagger 2, in JSON or YAML. Each operation you choose becomes an HTTP tool.',
    example: 'openapi: 3.1.0\npaths: …',
  },
  mcp: {
    label: 'MCP config',
    noun: 'server',
    description: 'The mcpServers block from another app. Credentials in it become secrets, and nothing starts yet.',
    example: '{ "mcpServers": { "tickets": { "command": "npx", "args": ["…"] } } }',
  },
};
