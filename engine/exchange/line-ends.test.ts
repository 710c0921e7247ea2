import { expect, test } from 'vitest';
import { YamlSource } from '../workspace/read/yaml-source.ts';
import { parseYaml } from './structured.ts';
import { readOpenApi } from './tools/openapi.ts';

const YAML = `# Rates
openapi: 3.0.0
servers:
  - url: https://rates.example
paths:
  /rate:
    get:
      operationId: get_rate
      description: |
        Gets
        a rate.
`;

test.each<[string, (text: string) => unknown]>([
  ['an import', (text) => parseYaml(text, 'a.yaml')],
  ['an OpenAPI file', (text) => readOpenApi(text, 'a.yaml')],
  ['a workspace’s file', (text) => new YamlSource('a.yaml', text).value],
])('%s with CR alone as its line ends reads like a clean one', (_name, read) => {
  expect(read(YAML.replaceAll('\n', '\r'))).toEqual(read(YAML));
});
