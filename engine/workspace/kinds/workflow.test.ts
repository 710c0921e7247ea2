import { describe, expect, test } from 'vitest';
import { testStudio } from '../../../testing/studio.ts';
import { agentFiles, bundleFiles } from '../../../testing/workspace.ts';

const send = {
  name: 'send',
  kind: 'canned',
  input: { type: 'object', properties: { body: {}, cc: {} }, required: ['body'] },
  replies: [{ returns: 'ok' }],
};
const open = (workflow: object | string) =>
  testStudio({ ...agentFiles('a', {}), ...bundleFiles('mail', { tools: [send] }), 'workflows/w.yaml': workflow }).api
    .workspace;
const say = (id: string, message = 'Hi') => ({ id, agent: 'a', message });

describe('a workflow file', () => {
  test.each<[string, object[], string]>([
    ['an unknown name', [say('one', '{{topic}}')], '{{topic}} is no input or earlier step'],
    ['a later step', [say('one', '{{two}}'), say('two')], 'has not ended yet'],
    [
      'a step inside a branch',
      [say('x'), { id: 'b', if: { value: '{{x}}' }, then: [say('in')] }, say('y', '{{in}}')],
      'inside a branch',
    ],
    ['a field of a text', [say('one'), say('two', '{{one.title}}')], 'no field “title”'],
    ['a missing agent', [{ ...say('one'), agent: 'b' }], 'The agent “b” is missing'],
    ['a missing tool', [{ id: 'one', tool: 'mail/post' }], 'no tool “post”. Its tools: send'],
    ['a missing bundle', [{ id: 'one', tool: 'post/send' }], 'The bundle “post” is missing'],
    ['a missing argument', [{ id: 'one', tool: 'mail/send' }], 'needs a value for “body”'],
    ['a misspelt argument', [{ id: 'one', tool: 'mail/send', with: { body: 'x', c: 'y' } }], 'no argument “c”'],
    ['an output that is no schema', [{ ...say('one'), output: { total: 'number' } }], '“output” is a JSON Schema'],
    [
      'a limit that may be two numbers',
      [say('x'), { id: 'b', if: { value: '{{x}}', over: '1,000' }, then: [say('in')] }],
      'needs a number, and got “1,000”',
    ],
    ['a comparison in words', [say('x'), { id: 'b', if: { value: '{{x}} > 5' }, then: [say('in')] }], 'not worked out'],
    ['a name that a loop hides', [say('round'), { id: 'r', repeat: [say('x')], until: { value: '{{x}}' } }], 'own'],
    ['an id used twice', [say('one'), say('one')], 'The name “one” is taken'],
    ['a time with no unit', [{ id: 'one', wait: { for: 30 } }], 'no length of time'],
    ['two kinds in a step', [{ ...say('one'), ask: 'Why?' }], 'A step does one thing'],
    ['a step with no message', [{ id: 'one', agent: 'a' }], '“message”: A step with “agent” needs it'],
    [
      'a misspelt test',
      [say('x'), { id: 'b', if: { value: '{{x}}', iss: 1 }, then: [say('in')] }],
      'unknown key, “iss”',
    ],
  ])('has a finding for %s', async (_name, steps, message) => {
    const { problems } = await open({ steps }).get();
    expect(problems.map((problem) => problem.message)).toEqual([expect.stringContaining(message)]);
    expect(problems[0]?.place.line).toBeGreaterThan(1);
  });

  test.each(['{{x}}', '{{x}} is due'])('says that the value %s needs quotation marks', async (body) => {
    const { problems } = await open(
      `inputs: { x: {} }\nsteps:\n  - id: one\n    tool: mail/send\n    with:\n      body: ${body}\n`,
    ).get();
    expect(problems).toMatchObject([
      { message: expect.stringContaining('quotation marks') as string, place: { line: 6 } },
    ]);
  });

  test.each([{ until: '2027-03-20 9:00' }, { until: '2027-03-20 09:00 +01:00' }, { for: '2 hours and 30 minutes' }])(
    'takes the wait %j',
    async (wait) => expect((await open({ steps: [{ id: 'one', wait }] }).get()).problems).toEqual([]),
  );

  test('follows renames into nested steps, keeps its comments, is undone with them, and shows what a deletion leaves open', async () => {
    const text = `steps:
  - id: all # Keep this.
    for_each: [1]
    steps:
      - { id: one, agent: a, message: Hi, bundles: [mail] }
      - { id: two, tool: mail/send, with: { body: x } }
`;
    const api = open(text);
    const rename = (kind: 'agent' | 'bundle', id: string, to: string) =>
      ({ op: 'rename', target: { kind, id }, id: to }) as const;
    await api.edit({ label: 'Rename', edits: [rename('agent', 'a', 'b'), rename('bundle', 'mail', 'post')] });
    expect(await api.readText({ path: 'workflows/w.yaml' })).toBe(
      text.replace('agent: a', 'agent: b').replaceAll('mail', 'post'),
    );
    await api.undo();
    expect(await api.readText({ path: 'workflows/w.yaml' })).toBe(text);

    const remove = (kind: 'agent' | 'bundle', id: string) => ({ op: 'delete', target: { kind, id } }) as const;
    await api.edit({ label: 'Delete', edits: [remove('agent', 'a'), remove('bundle', 'mail')] });
    expect((await api.get()).problems.map(({ kind }) => kind)).toEqual(['missing-agent', 'missing-bundle']);
  });
});
