import Sqlite from 'better-sqlite3';
import type { Source } from '#shared/runs/result.ts';
import { indexTerms, queryTerms } from '../../formats/terms.ts';

const MAX_QUERY_TERMS = 200;

/** Passages, best first. */
export type Search = (query: string) => Source[];

/** FTS5 with BM25, in memory, so that it needs no history database. */
export function keywordIndex(passages: Source[]): Search {
  const db = new Sqlite(':memory:');
  db.exec(
    `CREATE VIRTUAL TABLE passages USING fts5(title, body, content='', tokenize='porter unicode61 remove_diacritics 2')`,
  );
  const insert = db.prepare('INSERT INTO passages (rowid, title, body) VALUES (?, ?, ?)');
  db.transaction(() => {
    for (const [index, { title, passage }] of passages.entries()) {
      insert.run(BigInt(index), indexTerms(title).join(' '), indexTerms(passage).join(' '));
    }
  })();
  const select = db
    .prepare<[string], number>(
      'SELECT rowid FROM passages WHERE passages MATCH ? ORDER BY bm25(passages, 0.5, 1), rowid',
    )
    .pluck();
  return (query) => {
    const terms = queryTerms(query).slice(0, MAX_QUERY_TERMS);
    if (terms.length === 0) return [];
    return select.all(terms.map((term) => `"${term}"`).join(' OR ')).flatMap((index) => passages[index] ?? []);
  };
}
