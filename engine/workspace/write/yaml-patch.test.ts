import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import type { JsonObject } from '#shared/json.ts';
import { plainValue } from '../read/plain-values.ts';
import { YamlSource } from '../read/yaml-source.ts';
import { patchYaml } from './yaml-patch.ts';

function patch(text: string, fields: JsonObject): string {
  const source = new YamlSource('test.yaml', text);
  return patchYaml(source, { ...(source.value as JsonObject), ...fields }).text;
}

describe('patching YAML', () => {
  it.each<[string, string, JsonObject, string]>([
    ['keeps the comment after a changed value', 'a: 1     # why\nb:   x\n', { a: 2 }, 'a: 2     # why\nb:   x\n'],
    ['keeps the style of quotes', `a: 'x'\nb: "y"\n`, { a: "it's", b: 'z' }, `a: 'it''s'\nb: "z"\n`],
    ['quotes text that looks like a number', 'a: x\n', { a: '00417' }, 'a: "00417"\n'],
    ['fills an empty key', 'a: # later\nb: 1\n', { a: ['x'] }, 'a: # later\n  - x\nb: 1\n'],
    ['removes a key with its comment', '# File\na: 1\n# On b\nb: 2\nc: 3\n', { b: undefined }, '# File\na: 1\nc: 3\n'],
    ['adds below a file of comments', '# Nothing yet', { a: 1 }, '# Nothing yet\na: 1\n'],
    ['adds a setting above the lists', 'a: 1\nl:\n  - x\n', { b: 2 }, 'a: 1\nb: 2\nl:\n  - x\n'],
    ['follows unindented lists', 'l:\n- x\n', { l: ['x', 'y'], m: ['z'] }, 'l:\n- x\n- y\nm:\n- z\n'],
    ['keeps a flow list on its line', 'l: [a, b] # two\n', { l: ['a', 'b', 'c, d'] }, 'l: [a, b, "c, d"] # two\n'],
    [
      'keeps a number’s spelling beside a change',
      'm: {a: 1.50, b: 1}\n',
      { m: { a: 1.5, b: 2 } },
      'm: {a: 1.50, b: 2}\n',
    ],
    ['writes several lines as a block', 'a: x\n', { a: 'one\ntwo' }, 'a: |-\n  one\n  two\n'],
    ['empties a list', 'l: # mine\n  - x\nb: 1\n', { l: [] }, 'l: [] # mine\nb: 1\n'],
    [
      'moves comments with their items',
      'l:\n  # First\n  - a # one\n  # Second\n  - b\n# End\n',
      { l: ['b', 'a'] },
      'l:\n  # Second\n  - b\n  # First\n  - a # one\n# End\n',
    ],
    [
      'changes one key inside an item',
      'l:\n    -   name: a   # id\n        note: |\n            Long\n\n        n: 1\n',
      { l: [{ name: 'a', note: 'Long\n', n: 2 }] },
      'l:\n    -   name: a   # id\n        note: |\n            Long\n\n        n: 2\n',
    ],
    [
      'leaves an alias its old value',
      'a: &x { n: 1 } # shared\nb: *x\n',
      { a: { n: 2 } },
      'a: &x { n: 2 } # shared\nb: {"n":1}\n',
    ],
  ])('%s', (_name, before, fields, after) => {
    expect(patch(before, fields)).toBe(after);
  });

  it('reads back as the wanted value, whatever was there and in whichever style', () => {
    const text = fc.oneof(
      fc.string({ unit: fc.constantFrom(...'ab #:-\n\t"\'{}[],&*!|>%@ 01.合😀') }),
      fc.constantFrom('00417', '1.50', 'null', 'true', '---', '<<', ''),
    );
    const key = fc.constantFrom('a', 'b', 'id', 'c d', '1', 'x:y');
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        text,
        fc.integer(),
        fc.boolean(),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(key, tie('value'), { maxKeys: 3, noNullPrototype: true }),
      ),
    }));
    const file = fc.dictionary(key, value, { noNullPrototype: true });
    const style = fc.record({
      indent: fc.constantFrom(2, 4),
      indentSeq: fc.boolean(),
      collectionStyle: fc.constantFrom('any', 'any', 'flow'),
    });
    fc.assert(
      fc.property(file, file, style, (before, fields, options) => {
        const written = `# Heading\n${stringify(before, options)}`;
        const [old, after] = [new YamlSource('test.yaml', written).value as JsonObject, patch(written, fields)];
        expect(new YamlSource('test.yaml', after).value).toEqual(plainValue({ ...old, ...fields }));
        expect(after.startsWith('# Heading\n')).toBe(true);
      }),
      { seed: 1, numRuns: 1500 },
    );
  });
});
