import { z } from 'zod';
import { citationsOf, sourcesOf } from '../present/citations.ts';
import type { Source } from '../runs/result.ts';
import { defineCheck, type Finding, textSchema } from './kind.ts';
import { excerpt, quoted } from './text/excerpt.ts';
import { containsText, equalsText, pathHolds } from './text/words.ts';

/** Paths of sources, or parts of them. */
const pathsSchema = z.union([z.string(), z.array(z.string()).min(1)]);

export function absentSources(wanted: string[], sources: readonly Source[]): string[] {
  return wanted.filter((part) => !sources.some(({ location }) => pathHolds(location, part)));
}

function findSources(wanted: string | string[], sources: Source[], verb: string): Finding {
  if (absentSources([wanted].flat(), sources).length === 0) return null;
  return `It ${verb} ${excerpt([...new Set(sources.map(({ location }) => location))].join(', '), 300) || 'nothing'}.`;
}

const group = 'Sources and files';

export const SOURCE_KINDS = {
  retrieves: defineCheck({
    schema: pathsSchema,
    label: 'Retrieves',
    group,
    blank: '',
    mayAskJudge: false,
    describe: (paths) => `Retrieves ${[paths].flat().join(', ')}`,
    references: (paths) => ({ sources: [paths].flat() }),
    test: (paths, { events }) => findSources(paths, sourcesOf(events), 'retrieved'),
  }),
  cites: defineCheck({
    schema: pathsSchema,
    label: 'Cites',
    group,
    blank: '',
    mayAskJudge: false,
    describe: (paths) => `Cites ${[paths].flat().join(', ')}`,
    references: (paths) => ({ sources: [paths].flat() }),
    test(paths, { events, reply }) {
      const cited = citationsOf(reply, sourcesOf(events)).flatMap(({ source }) => source ?? []);
      return findSources(paths, cited, 'cited');
    },
  }),
  file: defineCheck({
    schema: z.object({
      path: z.string(),
      exists: z.boolean().optional(),
      contains: textSchema.optional(),
      not_contains: textSchema.optional(),
      equals: textSchema.optional(),
    }),
    label: 'Leaves a file',
    group,
    blank: { path: '' },
    mayAskJudge: false,
    describe({ path, exists, contains, not_contains, equals }) {
      const demands = [
        contains !== undefined && `contains “${contains}”`,
        not_contains !== undefined && `does not contain “${not_contains}”`,
        equals !== undefined && `equals “${equals}”`,
      ].filter(Boolean);
      return `File ${path} ${exists === false ? 'does not exist' : demands.join(' and ') || 'exists'}`;
    },
    references: ({ path }) => ({ path }),
    test({ path, exists, contains, not_contains, equals }, evidence) {
      const content = evidence.readFile(path);
      if (exists === false) return content === null ? null : 'The file exists.';
      if (content === null) return 'There is no such file.';
      const holds =
        (contains === undefined || containsText(content, contains)) &&
        (not_contains === undefined || !containsText(content, not_contains)) &&
        (equals === undefined || equalsText(content, equals));
      return holds ? null : `The file reads ${quoted(content)}`;
    },
  }),
};
