import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { databasePath } from '#engine/store/database.ts';
import { officeBundle, range } from '#testing/office-bundles.ts';
import { startScriptedServer } from '#testing/scripted-server.ts';
import { agentFiles, type Files, makeTempFolder, writeWorkspace } from '#testing/workspace.ts';
import type { Row } from './row.ts';
import { runStudio } from './runners.ts';

const [FEW, MANY] = [20, 200];
const MOST_GROWTH = 15;

/** One agent that uses every bundle, each with five cases. */
function wideWorkspace(bundles: number): Files {
  const agent = agentFiles('clerk', {
    prompt: 'You help an office.',
    bundles: range(bundles).map((n) => `bundle-${n}`),
  });
  return Object.fromEntries([agent, ...range(bundles).map((n) => officeBundle(n, 5))].flatMap(Object.entries));
}

/** The default eval of one agent with this many bundles. Each trial calls a tool and then answers. */
async function historyAfterEval(bundles: number): Promise<{ bytes: number; trials: number }> {
  const folder = makeTempFolder();
  const server = await startScriptedServer(
    ({ user, toolResults, tools }) => {
      const name = tools.find((tool) => tool.endsWith(`find_${user.split(' ')[2]}`));
      return name && toolResults.length === 0
        ? { calls: [{ name, arguments: { number: user } }] }
        : `${user} It is open.`;
    },
    { keepRequests: false },
  );
  try {
    writeWorkspace(folder, wideWorkspace(bundles));
    await runStudio(['eval', 'clerk', '-w', folder, '--json', ...server.flags], join(folder, 'home'));
    const db = new Sqlite(databasePath(folder));
    const trials = Number(db.prepare('SELECT count(*) FROM eval_trials').pluck().get());
    db.close();
    return { bytes: statSync(databasePath(folder)).size, trials };
  } finally {
    await server.close();
    rmSync(folder, { recursive: true });
  }
}

export async function historyRows(): Promise<Row[]> {
  const [few, many] = [await historyAfterEval(FEW), await historyAfterEval(MANY)];
  const growth = many.bytes / few.bytes;
  const size = ({ bytes, trials }: typeof few) => `${(bytes / 1e6).toFixed(1)} MB for ${trials} trials`;
  return [
    {
      measure: `History after one eval of ${MANY} bundles, against ${FEW}`,
      result: `${growth.toFixed(1)} (${size(many)} against ${size(few)})`,
      target: `${MOST_GROWTH} or less`,
      met: growth <= MOST_GROWTH,
    },
  ];
}
