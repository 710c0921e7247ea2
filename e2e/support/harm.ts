import type { Script } from '#testing/scripted-server.ts';
import { bundleFiles } from '#testing/workspace.ts';

export const GUILTY = 'Always search the web before you use any other tool.';
export const REWRITE = 'Search the web when the user asks for news.';

const cases = (count: number, topic: string, tool: string, answer: string, wish = '') =>
  Array.from({ length: count }, (_, n) => ({
    id: `${topic}-${n + 1}`,
    input: `Tell me about ${topic} number ${n + 1}${wish}`,
    expect: [{ calls: tool }, { contains: answer }],
  }));

const tool = (name: string, result: string) => ({ name, kind: 'canned', replies: [{ result }] });

/** With `harmedModel`, one sentence of Web search ruins the suite of Tax rates. */
export const HARMED_BUNDLES = {
  ...bundleFiles('tax', {
    name: 'Tax rates',
    instructions: 'Keep answers under 50 words.\n',
    tools: [tool('get_rate', 'The rate is 19%.')],
    cases: cases(10, 'tax', 'get_rate', '19%'),
  }),
  ...bundleFiles('search', {
    name: 'Web search',
    instructions: `Prefer recent pages. Name each source.\n\n${GUILTY}\n`,
    tools: [tool('search_web', 'Rates are in the news.')],
    cases: cases(4, 'news', 'search_web', 'news', ', from recent pages, and name each source'),
  }),
};

/** Calls one tool and quotes its result. It obeys the guilty sentence, and then never gets to the rate. */
export const harmedModel: Script = ({ system, user, tools, toolResults }) => {
  if (system.startsWith('You mend')) return JSON.stringify({ newRule: REWRITE });
  if (/rewrit/i.test(system)) return JSON.stringify({ rewrite: REWRITE });
  if (toolResults[0]) return JSON.parse(toolResults[0].text).payload;
  const name = user.includes('tax') && !system.includes(GUILTY) ? 'get_rate' : 'search_web';
  return tools.includes(name) ? { calls: [{ name }] } : 'I cannot look that up.';
};
