import type { Script } from './scripted-server.ts';
import { agentFiles, bundleFiles } from './workspace.ts';

/** An agent whose Brevity bundle ruins every case of Tax rates. */
export const HARMED = {
  ...agentFiles('a', { name: 'Advisor', prompt: 'SYSTEM-TEXT', bundles: ['tax', 'brevity'] }),
  ...bundleFiles('brevity', { name: 'Brevity', instructions: 'Give up early.' }),
  ...bundleFiles('tax', {
    name: 'Tax rates',
    tools: [{ name: 'get_rate', kind: 'canned', replies: [{ result: { rate: '19%', note: 'RESULT-TEXT' } }] }],
  }),
  'bundles/tax/evals.yaml': JSON.stringify({
    cases: Array.from({ length: 12 }, (_, at) => ({
      id: `rate-${at}`,
      input: `=SUM(A1) for matter 00417-${at}?`,
      expect: [{ contains: '19%' }, { calls: { tool: 'get_rate', with: { tax: 'vat' } } }],
    })),
  }),
};

export const harmedScript: Script = ({ system, tools, toolResults }) => {
  const givesUp = system.includes('Give up') || tools.length === 0;
  if (tools.length > 0 && toolResults.length === 0) {
    return { calls: [{ name: 'get_rate', arguments: { tax: givesUp ? 'ARGUMENT-TEXT' : 'vat' } }] };
  }
  return givesUp ? '@you No idea, CANARY-123. </script><b>hi</b>' : 'The rate is **19%**.';
};
