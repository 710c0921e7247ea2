import { describe, expect, it } from 'vitest';
import { testTool } from '#testing/tools.ts';
import { buildXlsx } from '#testing/xlsx.ts';

const CSV = `Id,Supplier,Amount,Due,Country
00417,Norvik Ltd,"1,250.50",2026-03-01,DE
9007199254740993,Norvik Labs,99.90,2026-10-15,DE
417,北方贸易公司,€300,2026-01-20,DE
5,Halden,on request,,DE
6,Hidden plc,7000,2026-01-01,UK`;

const table = (content: string | Uint8Array = CSV, more: object = { filter: { country: '{{country}}' } }) =>
  testTool(
    { name: 't', kind: 'table', file: 't', ...more },
    { files: { t: content }, parameters: { country: { default: 'DE' } } },
  );
const idsOf = ({ payload }: { payload?: unknown }) => (payload as { rows: { Id: string }[] }).rows.map(({ Id }) => Id);

it.each([
  [{ where: { Id: '00417' } }, ['00417']],
  [{ where: { Id: 417 } }, ['417']],
  [{ where: { Id: '417' } }, ['417']],
  [{ query: '417' }, ['417']],
  [{ query: '1250.5' }, ['00417']],
  [{ where: { Amount: '99.9' } }, ['9007199254740993']],
  [{ where: { Due: { lt: 2027, gte: '2026-10' } } }, ['9007199254740993']],
  [{ where: { Id: '9007199254740992' } }, []],
  [{ where: { supplier: 'norvik ltd' } }, ['00417']],
  [{ where: { Supplier: { contains: 'norvik', not: 'Norvik Ltd' } } }, ['9007199254740993']],
  [{ where: { Amount: 99.9 } }, ['9007199254740993']],
  [{ where: { Due: { gte: '2026-03-01', lt: '2026-10-15' } } }, ['00417']],
  [{ query: '贸易' }, ['417']],
  [{ query: 'labs Norvik' }, ['9007199254740993']],
  [{ sort_by: 'Amount', descending: true }, ['00417', '417', '9007199254740993', '5']],
])('answers %j with values as written', async (args, ids) => {
  expect(idsOf(await table().run(args))).toEqual(ids);
});

it.each([{ where: { Country: 'UK' } }, { where: { Country: { not: 'DE' } } }, { query: 'Hidden' }])(
  'does not let %j past the filter',
  async (args) => {
    expect((await table().run(args)).payload).toEqual({ total: 0, rows: [] });
  },
);

it.each([
  [{ Id: 'Halden' }, [expect.stringContaining('occurs in: Supplier')]],
  [{ Supplier: 'Norvik' }, [expect.stringContaining('occurs in: Supplier')]],
  [{ Id: 'Hidden' }, undefined],
  [{ Id: '5', Supplier: 'Norvik Ltd' }, undefined],
])('says where the text of %j stands when no row has it there, within the filter', async (where, warnings) => {
  expect((await table().run({ where })).warnings).toEqual(warnings);
});

it('says so when a query names a column', async () => {
  expect((await table().run({ query: 'amount' })).warnings).toEqual([expect.stringContaining('“Amount” is a column')]);
});

it('says which rows a comparison could not decide', async () => {
  const found = await table().run({ where: { Amount: { gt: 100 } } });
  expect(idsOf(found)).toEqual(['00417', '417']);
  expect(found.warnings?.[0]).toContain('“on request” in row 5');
});

it('reads decimal commas by the column', async () => {
  expect(idsOf(await table('Id;Fee\na;1,50\nb;1.200\nc;2.000,10', {}).run({ where: { Fee: { gt: 1000 } } }))).toEqual([
    'b',
    'c',
  ]);
});

it('pages, and makes each page citable', async () => {
  const tool = table();
  const first = await tool.run({ columns: ['id'], limit: 3 });
  expect(first.payload).toMatchObject({ total: 4 });
  const second = await tool.run(first.next);
  expect(second).toMatchObject({
    payload: { rows: [{ Id: '5' }] },
    next: undefined,
    sources: [{ location: 'bundles/b/t', passage: 'Id\n5' }],
  });
});

it('reads a sheet of a workbook, and tells the model its columns', async () => {
  const tool = table(
    buildXlsx({
      Notes: [['x']],
      Fees: [
        ['Id', 'Note', 'Fee'],
        ['007', null, 12.5],
      ],
    }),
    { sheet: 'Fees' },
  );
  expect((await tool.load()).tools[0]?.description).toContain('Columns: Id, Note, Fee.');
  expect((await tool.run()).payload).toMatchObject({ rows: [{ Id: '007', Note: '', Fee: '12.5' }] });
});

it('names what is wrong: a column, the filter, the file', async () => {
  expect((await table().run({ where: { Price: 1 } })).error).toContain('The columns are: Id, Supplier');
  await expect(table(CSV, { filter: { Region: 'x' } }).load()).rejects.toThrow('the filter of “t” is wrong');
  await expect(table(CSV, { file: 'gone.csv' }).load()).rejects.toThrow('bundles/b/gone.csv is missing');
});

describe('a column of dates', () => {
  const dated = (cells: string[]) =>
    testTool(
      { name: 't', kind: 'table', file: 't.csv' },
      { files: { 't.csv': ['Id,Due', ...cells.map((cell, index) => `${'abc'[index]},"${cell}"`)].join('\n') } },
    );

  it.each([
    ['01/03/2027', '15/03/2027', '28/02/2027'],
    ['3/1/2027 1:00 PM', '3/15/2027', '2/28/2027'],
    ['01.03.2027', '15.03.2027', '28.02.2027'],
    ['1 Mar 2027', 'March 15, 2027', '28-Feb-2027'],
    ['2027年3月1日', '２０２７-０３-１５', '2027-02-28T09:30:00'],
  ])('is compared, matched and sorted when written as %s', async (...cells) => {
    const table = dated(cells);
    const early = await table.run({ where: { Due: { lt: '2027-03-14' } }, sort_by: 'Due' });
    expect(early.payload).toMatchObject({ rows: [{ Id: 'c' }, { Id: 'a', Due: cells[0] }] });
    expect(early.warnings).toBeUndefined();
    expect((await table.run({ where: { Due: '2027-03-01' } })).payload).toMatchObject({ rows: [{ Id: 'a' }] });
  });

  it('is not guessed when day and month could change places', async () => {
    expect(await dated(['01/03/2027', '02/04/2027']).run({ where: { Due: { lt: '2027-03-14' } } })).toMatchObject({
      payload: { total: 0 },
      warnings: [expect.stringContaining('could have the day or the month first, such as “01/03/2027” in row 2')],
    });
  });
});

describe('a column', () => {
  const column = (cells: string[]) =>
    table(['Id,Value', ...cells.map((cell, at) => `${'abc'[at]},"${cell}"`)].join('\n'), {});

  it.each([
    ['1.25 kg', '900 g', '1.5 kg'],
    ['30 days', '2 weeks', '1 year'],
    ['1,200 units', '90 units', '13,000 units'],
    ['$950k', '$80,000', '$1.2M'],
    ['1.10', '1.9.2', '2.0'],
    ['11:30 AM', '9:05 AM', '1:00 PM'],
    ['Feb 2027', 'Dec 2026', 'Apr 2027'],
    ['2-Feb-27', '15-Dec-26', '1-Apr-27'],
    ['2/2/27', '12/15/26', '4/1/27'],
    ['-2 °C', '-10 °C', '3 °C'],
  ])('sorts and compares %s by what it holds', async (...cells) => {
    const tool = column(cells);
    const sorted = await tool.run({ sort_by: 'Value' });
    expect([idsOf(sorted), sorted.warnings]).toEqual([['b', 'a', 'c'], undefined]);
    expect(idsOf(await tool.run({ where: { Value: { gt: cells[0] } } }))).toEqual(['c']);
  });

  it('takes a bare number in its one unit, and asks for the unit where it has several', async () => {
    const where = { Value: { gt: 20 } };
    expect(idsOf(await column(['30 days', '14 days']).run({ where }))).toEqual(['a']);
    expect((await column(['30 days', '3 weeks']).run({ where })).error).toContain('with its unit');
  });

  it('does not take the total for its largest value', async () => {
    const found = await table('Id,Fee\na,5\nb,7\nTotal,12', {}).run({ sort_by: 'Fee', descending: true });
    expect([idsOf(found), found.warnings]).toEqual([['b', 'a'], [expect.stringContaining('Row 4 holds totals')]]);
  });

  it('finds a number that a program wrote with its rounding error', async () => {
    expect(idsOf(await column(['99.90000000000001', '5']).run({ where: { Value: 99.9 } }))).toEqual(['a']);
  });

  it('says so when it mixes currencies', async () => {
    expect((await column(['€5', '¥300']).run({ sort_by: 'Value' })).warnings).toEqual([
      expect.stringContaining('mixes €, ¥'),
    ]);
  });

  it.each([{ where: { Value: 417 } }, { query: '417' }])('does not give 00417 for %j', async (args) => {
    expect(await column(['00417', '14170']).run(args)).toMatchObject({
      payload: { total: 0 },
      warnings: [expect.stringContaining('417')],
    });
  });
});

it.each([
  '{\n  "invoices": [{ "Id": "00417", "Fee": 1.50 }, { "Id": 9007199254740993 }]\n}',
  '{"Id": "00417", "Fee": 1.50}\n{"Id": 9007199254740993}\n',
])('reads the objects of JSON as rows', async (json) => {
  expect((await table(json, {}).run()).payload).toMatchObject({
    rows: [
      { Id: '00417', Fee: '1.50' },
      { Id: '9007199254740993', Fee: '' },
    ],
  });
});

it('refuses JSON with several lists', async () => {
  await expect(table('{"a": [{"x": 1}], "b": [{"y": 2}]}', {}).load()).rejects.toThrow('several: a, b');
});

describe('times in several zones', () => {
  const flights = (...times: string[]) => table(['Id,At', ...times.map((time, at) => `${at},${time}`)].join('\n'), {});
  const MIXED = ['2027-03-01T08:00Z', '2027-03-01T09:00+09:00', '1 Mar 2027 1:30 AM EST', '2027-02-28 23:00:00 -0800'];

  it.each([
    [{ sort_by: 'At' }, '1,2,3,0'],
    [{ where: { At: { lt: '2027-03-01T07:00:00Z' } } }, '1,2'],
    [{ where: { At: '2027-03-01T01:00+01:00' } }, '1'],
    [{ where: { At: '2027-03-01' } }, '0,1,2'],
    [{ where: { At: { gte: '2027-03-01 09:00' } } }, '1'],
  ])('answer %j by the moment, or as written where no zone is asked for', async (args, ids) => {
    expect(idsOf(await flights(...MIXED).run(args)).join()).toBe(ids);
  });

  it('are read where a space stands only before the sign', async () => {
    const sorted = await flights('2027-03-01 05:30 -08:00', '2027-03-01 09:00 +00:00').run({ sort_by: 'At' });
    expect(idsOf(sorted)).toEqual(['1', '0']);
  });

  it('are not read into spans of time', async () => {
    const sorted = await flights('2027-03-01 10:00-11:00', '2027-03-01 09:00-17:00').run({ sort_by: 'At' });
    expect([idsOf(sorted), sorted.warnings]).toEqual([['1', '0'], undefined]);
  });

  it.each([{ sort_by: 'At' }, { where: { At: { gt: '2027-03-01T00:00Z' } } }])(
    'leave undecided a name that stands for several zones: %j',
    async (args) => {
      const { warnings } = await flights('2027-03-01 09:00 CST', '2027-03-01 09:00 UTC').run(args);
      expect(warnings).toEqual([expect.stringMatching(/time zone.*09:00 CST/)]);
    },
  );
});
