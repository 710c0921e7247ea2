import { expect, it } from 'vitest';
import { callExamples } from './call-examples.ts';

it('names what the release needs, and keeps the workspace’s names as text', () => {
  const needs = { tools: ['say "hi"'], context: ["it's $(me)"], trust: true };
  const { host, tools, curl, mcp } = callExamples('desk', { number: 2, model: 'endpoint/my model', needs });
  expect(host).toContain(
    "host releases/desk/2.json --port 8080 --base-url URL --model 'my model' --tools tools.mjs --trust",
  );
  expect(tools).toContain('"say \\"hi\\"": async');
  expect(curl).toContain(`-H 'Bundle-Studio-Context: {"it'\\''s $(me)":"…"}'`);
  expect(JSON.parse(mcp)).toMatchObject({ mcpServers: { desk: { url: 'http://127.0.0.1:8080/mcp' } } });
});
