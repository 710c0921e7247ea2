import { describe, expect, it } from 'vitest';
import type { Bundle } from '#shared/workspace/bundle.ts';
import { parameterEdits } from './rename.ts';

describe('a parameter that cases depend on', () => {
  const parameters = { country: { type: 'text' } } as const;
  const bundle: Bundle = { id: 'tax', name: 'Tax', instructions: '', tools: [], toolLines: [], parameters };
  const cases = [{ id: 'vat', input: 'What is the rate?', expect: [], when: { country: 'DE' } }];
  const sources = { agents: [], bundles: [bundle], cases };

  it('is renamed in their conditions too', () => {
    expect(parameterEdits(sources, 'tax', 'country', 'market')).toMatchObject([
      { field: 'parameters' },
      { field: 'cases', value: [{ id: 'vat', when: { market: 'DE' } }] },
    ]);
  });

  it('leaves their conditions when it is removed', () => {
    expect(parameterEdits(sources, 'tax', 'country')).toMatchObject([{ field: 'parameters' }]);
  });
});
