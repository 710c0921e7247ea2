import { threadsOf } from '#engine/threads/threads.ts';
import type { Include } from '#shared/api/sharing.ts';
import { testServer } from './scripted-model.ts';
import { testStudio } from './studio.ts';
import { call } from './threads.ts';
import { agentFiles, bundleFiles } from './workspace.ts';

export const EVERYTHING: Include = { prompts: true, toolData: true };

/** Words that stand only in the prompts, or only in the tool data, of `recordedThread`. */
export const PRIVATE = {
  prompts: ['SYSTEM-TEXT', 'BUNDLE-TEXT', 'LOADED-TEXT'],
  toolData: ['QUERY-TEXT', 'PASSAGE-TEXT', 'TITLE-TEXT', 'BRIEF-TEXT', 'HELPER-TEXT', 'DRAFT-TEXT'],
};

const FILES = {
  ...agentFiles('a', {
    name: 'Advisor',
    prompt: 'SYSTEM-TEXT',
    bundles: ['law', { use: 'drafts', load: 'on-demand' }],
  }),
  ...bundleFiles('law', {
    instructions: 'BUNDLE-TEXT',
    tools: [
      { kind: 'knowledge', name: 'search', folder: 'guidance', phrase: 'Searching for {query}' },
      { kind: 'subagent', name: 'helper', prompt: 'You are the helper.' },
    ],
  }),
  ...bundleFiles('drafts', { instructions: 'LOADED-TEXT', tools: [{ kind: 'files' }] }),
  'bundles/law/guidance/notice.md':
    '# TITLE-TEXT\n\nAbout this guide.\n\n## Notice\n\nNotice is PASSAGE-TEXT.\n\n## Fees\n\nNone.',
};

/** A finished thread that searched, called a sub-agent, loaded a bundle, wrote a file and cited. */
export async function recordedThread({ question = 'How long is notice?', answer = 'Long.', key = '' } = {}) {
  const calls = [
    call('search', { query: 'notice QUERY-TEXT' }),
    call('helper', { task: 'BRIEF-TEXT' }),
    call('load_bundle', { id: 'drafts' }),
    call('write_file', { path: 'memo.md', content: 'DRAFT-TEXT' }),
  ];
  const server = await testServer(({ system, toolResults }) => {
    if (system.includes('the helper')) return 'HELPER-TEXT';
    return calls[toolResults.length] ?? `${answer} [${/src-\w+/.exec(toolResults[0]?.text ?? '')?.[0]}] [src-made-up]`;
  });
  const engine = testStudio(FILES, { env: { BUNDLE_STUDIO_CONNECTION_TEST_KEY: key } });
  server.connect(engine.host.home);
  const { id } = await engine.api.threads.create({ agent: 'a' });
  await engine.api.threads.send({ id, text: question });
  await threadsOf(engine.studio).settled(id);
  const file = (format: string, include = EVERYTHING) =>
    engine.api.sharing.file({ kind: 'thread', id, format, include });
  return { ...engine, id, file };
}
