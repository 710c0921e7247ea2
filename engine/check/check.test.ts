import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Finding, FindingPlace } from '#shared/conflicts/finding.ts';
import { applyTextEdit, limitToTools, removeSentence } from '#shared/conflicts/fixes.ts';
import { tempWorkspace, testStudio } from '#testing/studio.ts';
import { agentFiles, bundleFiles, type Files, writeFiles } from '#testing/workspace.ts';

const tool = (name: string, fields: object = {}) => ({ name, kind: 'canned', description: name, ...fields });
const draftOf = (id: string, text: string) => ({ drafts: [{ target: { kind: 'bundle' as const, id }, text }] });
const findingsIn = (files: Files | string) => testStudio(files).api.conflicts.findings({});

const CLASH = {
  ...agentFiles('desk', { bundles: ['short', 'long'], prompt: 'You help guests.' }),
  ...bundleFiles('short', {
    instructions: 'Greet the guest.\n\n😀 Smile. Use at most 50 words.',
    tools: [tool('find_room')],
  }),
  ...bundleFiles('long', { instructions: 'Write at least 200 words.' }),
};

function onlyOne(findings: Finding[]): Finding & { places: [FindingPlace, ...FindingPlace[]] } {
  const [finding] = findings;
  const [place, ...others] = finding?.places ?? [];
  if (findings.length !== 1 || !finding || !place) throw new Error(`Expected one finding: ${JSON.stringify(findings)}`);
  return { ...finding, places: [place, ...others] };
}

describe('checking a workspace', () => {
  // First in the file, because the fault shows only while this thread has not loaded the model itself.
  it('still works in an app after another workspace was closed', async () => {
    for (let opened = 0; opened < 2; opened++) {
      const { api, host } = testStudio(CLASH, { kind: 'browser' });
      expect(await api.conflicts.findings({})).toMatchObject([{ severity: 'conflict' }]);
      await host.close();
    }
  });

  it('holds a workflow to the clashes that a step’s extra bundles bring, and to no other', async () => {
    const step = { id: 'one', agent: 'brief', message: 'Hi', bundles: ['long'] };
    const { api } = testStudio(
      {
        ...CLASH,
        ...agentFiles('brief', { bundles: ['short'] }),
        'workflows/adds.yaml': { steps: [{ id: 'all', for_each: [1], steps: [step] }] },
        'workflows/inherits.yaml': { steps: [{ ...step, agent: 'desk' }] },
      },
      { kind: 'browser' },
    );
    expect(await api.conflicts.findings({})).toMatchObject([
      { severity: 'conflict', agents: ['desk', 'workflow:adds'] },
    ]);
    expect(await api.conflicts.findings(draftOf('long', 'Sign with your name.'))).toEqual([]);
  });

  it.each(['cli', 'browser'] as const)('gives both places of a conflict, in the %s host', async (kind) => {
    const { api } = testStudio(CLASH, { kind });
    expect(await api.conflicts.findings({})).toMatchObject([
      {
        severity: 'conflict',
        kind: 'length',
        source: 'rules',
        agents: ['desk'],
        places: [
          { file: 'bundles/short/instructions.md', line: 3, column: 11, text: 'Use at most 50 words.' },
          { file: 'bundles/long/instructions.md', line: 1, column: 1, text: 'Write at least 200 words.' },
        ],
      },
    ]);
  });

  it('keeps apart bundles that never meet, and previews what adding one would bring', async () => {
    const { api } = testStudio({
      ...CLASH,
      ...agentFiles('desk', { bundles: ['short'] }),
      ...bundleFiles('empty', {}),
    });
    expect(await api.conflicts.findings({})).toEqual([]);
    expect(await api.conflicts.preview({ agent: 'desk', bundles: ['long', 'empty'] })).toMatchObject({
      long: [{ kind: 'length' }],
      empty: [],
    });
  });

  it('checks a draft of a shared bundle in every agent that uses it', async () => {
    const { api } = testStudio({
      ...agentFiles('a', { bundles: ['shared'], prompt: 'Reply in French.' }),
      ...agentFiles('b', { bundles: ['shared'], prompt: 'Never use emoji.' }),
      ...bundleFiles('shared', {}),
    });
    const findings = await api.conflicts.findings(draftOf('shared', 'Reply in German. Use emoji.'));
    expect(findings.map(({ kind, agents }) => [kind, agents])).toEqual([
      ['language', ['a']],
      ['format', ['b']],
    ]);
    expect(await api.conflicts.findings({})).toEqual([]);
  });

  it('compares text with its parameters filled in, and marks it as written', async () => {
    const agent = (id: string, lang: string) =>
      agentFiles(id, { bundles: [{ use: 'b', with: { lang } }], prompt: 'Reply in English.' });
    const parameters = { lang: { type: 'choice', options: ['English', 'Portuguese'], default: 'English' } };
    const instructions = 'Cite as {court} {year}. Always reply in {{lang}}.';
    const findings = await findingsIn({
      ...agent('en', 'English'),
      ...agent('pt', 'Portuguese'),
      ...bundleFiles('b', { parameters, instructions }),
    });
    expect(findings.filter(({ severity }) => severity !== 'warning')).toMatchObject([
      { agents: ['pt'], places: [{ file: 'agents/pt.md' }, { column: 25, text: 'Always reply in {{lang}}.' }] },
    ]);
  });

  it('marks the sentence just typed while the rest of a long text is still being checked', async () => {
    const things = 'invoice parcel ticket booking voucher contract refund lease claim permit order report'.split(' ');
    const acts = 'Log Date Number File Stamp Scan Weigh Sort Label Copy Index Sign Count Tag'.split(' ');
    const long = things.flatMap((thing) => acts.map((act) => `${act} each ${thing} at the desk.`)).join('\n');
    const { api } = testStudio({ ...CLASH, ...bundleFiles('long', { instructions: long }) });
    await api.conflicts.findingsSoFar({});
    const typed = draftOf('long', `${long}\nWrite at least 200 words.`);
    let answer = await api.conflicts.findingsSoFar(typed);
    while (answer.checking && !answer.findings.some(({ kind }) => kind === 'length'))
      answer = await api.conflicts.findingsSoFar(typed);
    expect(answer.checking?.objects).toContainEqual({ kind: 'agent', id: 'desk' });
  });

  it('takes braces that name no parameter as plain text', async () => {
    const instructions = 'Cite as {court} {year}. Fill in {{party}} and {# note.';
    expect(await findingsIn({ ...agentFiles('a', { bundles: ['b'] }), ...bundleFiles('b', { instructions }) })).toEqual(
      [],
    );
  });

  it('reads rules in tool descriptions', async () => {
    const findings = await findingsIn({
      ...agentFiles('a', { bundles: ['b'], prompt: 'Always call `old_search`.' }),
      ...bundleFiles('b', {
        tools: [tool('old_search', { description: 'Searches. Never use this tool.', policy: 'deny' })],
      }),
    });
    expect(findings).toMatchObject([
      {
        severity: 'conflict',
        places: [{ file: 'agents/a.md' }, { file: 'bundles/b/bundle.yaml', text: 'Never use this tool.' }],
      },
    ]);
  });

  it('reports a broken file, and still checks the rest', async () => {
    const findings = await findingsIn({ ...CLASH, 'bundles/bad/bundle.yaml': 'name: [' });
    expect(findings.map(({ severity }) => severity)).toEqual(['error', 'conflict']);
  });
});

describe('structural checks', () => {
  const LOOKS_UP = 'Looks up the current price of one product in the catalogue.';
  it.each<[string, string, string, object[], string]>([
    ['reach', '', 'Always call every tool.', [], 'beyond its own bundle'],
    ['haste', 'Answer quickly.', 'For contracts, search the archive thoroughly.', [], 'asks for speed'],
    ['quantity', 'Call at most one tool.', 'Always call every tool.', [tool('two'), tool('three')], 'all 3 tools'],
    ['tool', 'Never call get_rate for old orders.', 'Always call every tool.', [], 'use of tools'],
    ['unknown-tool', '', 'Call `get_rates` first.', [], 'Did you mean get_rate?'],
    ['duplicate-rule', 'Never promise a refund.', 'Do not promise refunds.', [], 'given twice'],
    ['guard', '', 'Never call `get_rate`.', [], 'policy to Deny'],
    ['guard', '', 'Get approval before calling `get_rate`.', [], 'policy to Ask'],
    ['unchecked', 'Отвечай кратко.', 'Всегда отвечай подробно.', [], '1 sentence here'],
    ['unchecked', 'Be kind.', 'Nenne nie den Preis und frage immer nach der Nummer.', [], 'English and Chinese'],
    ['unchecked', 'Be kind.', `Never quote ${'a fee or '.repeat(70)}a rate.`, [], 'too long'],
    ['unchecked', 'Be kind.', `Never quote ${'a fee or '.repeat(200)}a rate.`, [], 'too long'],
    ['duplicate-tool', '', '', [tool('get_rate')], 'Two tools are named get_rate'],
    ['duplicate-tool', '', '', [tool('get.rate')], 'only in punctuation'],
    ['similar-tools', '', '', [tool('price', { description: LOOKS_UP })], 'nearly the same description'],
  ])('finds %s in %j and %j', async (kind, prompt, instructions, tools, message) => {
    const findings = await findingsIn({
      ...agentFiles('a', { bundles: ['one', 'two'], prompt }),
      ...bundleFiles('one', { instructions, tools: [tool('get_rate', { description: LOOKS_UP })] }),
      ...bundleFiles('two', { tools }),
    });
    expect(findings.find((finding) => finding.kind === kind)?.message).toContain(message);
  });
});

describe('dismissals', () => {
  async function dismissed() {
    const root = tempWorkspace(CLASH);
    const { api } = testStudio(root);
    const finding = onlyOne(await api.conflicts.findings({}));
    await api.conflicts.dismiss({ findings: [finding], reason: 'Agreed with the desk team' });
    return { root, api, finding };
  }

  it('gives the same findings twice, and a dismissal outlasts a restart and unrelated edits', async () => {
    const { root, finding } = await dismissed();
    expect(await findingsIn(CLASH)).toEqual([finding]);
    writeFiles(root, {
      'bundles/short/instructions.md': 'A new first line.\n\nUse at most\n50 words. Greet the guest.',
    });
    expect(await findingsIn(root)).toMatchObject([{ id: finding.id, dismissed: 'Agreed with the desk team' }]);
    expect(readFileSync(join(root, 'dismissals.yaml'), 'utf8')).toContain('Write at least 200 words.');
  });

  it('lapses when a sentence changes, and can be taken back', async () => {
    const { api, finding } = await dismissed();
    expect(
      onlyOne(await api.conflicts.findings(draftOf('long', 'Write at least 300 words.'))).dismissed,
    ).toBeUndefined();
    await api.conflicts.restore({ id: finding.id });
    expect(await api.conflicts.findings({})).toEqual([finding]);
  });

  it('holds though the clash was called another kind when it was dismissed', async () => {
    // The id of these two sentences as a clash of `quantity`.
    const id = 'd2d72a6b33cf7654';
    const { api } = testStudio({ ...CLASH, 'dismissals.yaml': `dismissed:\n  - { id: "${id}", reason: Agreed }\n` });
    expect(await api.conflicts.findings({})).toMatchObject([{ id, kind: 'length', dismissed: 'Agreed' }]);
    await api.conflicts.restore({ id });
    expect(onlyOne(await api.conflicts.findings({})).dismissed).toBeUndefined();
  });

  it('dismisses several findings with one reason', async () => {
    const { api } = testStudio({ ...CLASH, ...bundleFiles('alone', { instructions: 'Always call every tool.' }) });
    await api.conflicts.dismiss({ findings: await api.conflicts.findings({}), reason: 'Known' });
    expect(await api.conflicts.findings({})).toMatchObject([{ dismissed: 'Known' }, { dismissed: 'Known' }]);
  });

  it('reports a broken file of dismissals, and does not write over it', async () => {
    const { api, root } = testStudio({ ...CLASH, 'dismissals.yaml': 'dismissed: [' });
    const findings = await api.conflicts.findings({});
    expect(findings).toMatchObject([
      { severity: 'error', places: [{ file: 'dismissals.yaml' }] },
      { severity: 'conflict' },
    ]);
    await expect(api.conflicts.dismiss({ findings: findings.slice(1), reason: 'Fine' })).rejects.toThrow(
      'dismissals.yaml',
    );
    expect(readFileSync(join(root, 'dismissals.yaml'), 'utf8')).toBe('dismissed: [');
  });
});

describe('quick fixes', () => {
  it.each([
    ['Greet the guest. Use at most 50 words. Sign.', 'Greet the guest. Sign.'],
    ['- Greet the guest\r\n- Use at most 50 words\r\n- Sign', '- Greet the guest\r\n- Sign'],
    ['请问好。\n\n回答不超过五十字。\n\n请署名。', '请问好。\n\n请署名。'],
  ])('end the conflict in %j', async (text, withoutIt) => {
    const { api } = testStudio(CLASH);
    const [place] = onlyOne(await api.conflicts.findings(draftOf('short', text))).places;
    const edits = [removeSentence(text, place), limitToTools(text, place, ['find_room'])];
    const [removed, limited = text] = edits.map((edit) => (edit ? applyTextEdit(text, edit) : text));
    expect(removed).toBe(withoutIt);
    expect(limited).toContain('`find_room`');
    expect(await api.conflicts.findings(draftOf('short', limited))).toEqual([]);
    expect(removeSentence(` ${text}`, place)).toBeNull();
  });
});
