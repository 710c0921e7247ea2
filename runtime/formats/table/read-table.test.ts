import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '#shared/exchange/limits.ts';
import { buildXlsx } from '#testing/xlsx.ts';
import { readTable, type TableOptions } from './read-table.ts';

async function read(content: string | Uint8Array, options: Partial<TableOptions> = {}) {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  const table = await readTable(bytes, { name: 'cases.csv', ...options });
  return { ...table, grid: [table.columns, ...table.rows.map(({ cells }) => cells)] };
}

const hex = (digits: string) => Buffer.from(digits, 'hex');
const CLEAN = [
  ['question', 'expected'],
  ['Fee?', '1,50 EUR'],
  ['Matter?', '00417'],
];

describe('delimited text', () => {
  const csv = 'question,expected\nFee?,"1,50 EUR"\nMatter?,00417\n';
  it.each<[string, string | Uint8Array]>([
    ['a byte-order mark', `\ufeff${csv}`],
    ['UTF-16', Buffer.from(`\ufeff${csv}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${csv}`, 'utf16le').swap16()],
    ['semicolons', 'question;expected\nFee?;1,50 EUR\nMatter?;00417'],
    ['a sep= line', 'sep=^\r\nquestion^expected\r\nFee?^1,50 EUR\r\nMatter?^00417'],
    ['a space after each comma', 'question, expected\nFee?, "1,50 EUR"\nMatter?, 00417'],
    ['tabs', 'question\texpected\nFee?\t1,50 EUR\nMatter?\t00417'],
    ['mixed line ends', 'question,expected\rFee?,"1,50 EUR"\r\nMatter?,00417\n'],
    ['a title', `Questions for March\n\n${csv}`],
    ['a title with a comma', 'Fees, March\nquestion;expected\nFee?;1,50 EUR\nMatter?;00417'],
    ['a padded title and empty columns', ',Fees,,\n,question,expected,\n,Fee?,"1,50 EUR",\n,,,\n,Matter?,00417,'],
    ['spaces around names', csv.replace('question,expected', ' question ,\u00a0expected')],
  ])('reads a file with %s like a clean one', async (_kind, content) => {
    expect((await read(content)).grid).toEqual(CLEAN);
  });

  it.each([
    ['gbk', hex('612c620aced2cce22cc8fdc4ea'), ['我题', '三年']],
    ['windows-1252', Buffer.from('a,b\nGrößen AÇÃO,5 \x80', 'latin1'), ['Größen AÇÃO', '5 €']],
    ['windows-1250', hex('612c620aa3f3649f2c7ab3'), ['Łódź', 'zł']],
    ['utf-16le', Buffer.from('a,b\nx,y', 'utf16le'), ['x', 'y']],
  ])('reads %s when it is named, and never guesses it', async (encoding, bytes, cells) => {
    expect((await read(bytes, { encoding })).grid[1]).toEqual(cells);
    await expect(read(bytes)).rejects.toThrow(/line \d: (this is not UTF-8|.* UTF-16 with no byte-order mark)/);
  });

  it('believes a byte-order mark over an encoding that was named for an earlier export', async () => {
    expect((await read('\ufeffa,b\né,ß', { encoding: 'windows-1252' })).grid[1]).toEqual(['é', 'ß']);
  });

  it('keeps a quoted cell of 300 kB whole', async () => {
    const contract = 'The parties agree, "in full"; 合同。\n'.repeat(8000);
    const { grid } = await read(`question,expected\n"${contract.replaceAll('"', '""')}",yes\n`);
    expect(grid[1]).toEqual([contract, 'yes']);
  });

  it('numbers rows as a spreadsheet does', async () => {
    const { rows, headerRow } = await read('Title\n\na,b\n"two\nlines",1\n\n3,4');
    expect([headerRow, ...rows.map(({ row }) => row)]).toEqual([3, 4, 6]);
  });

  it('does not split a single column at its commas', async () => {
    const { grid } = await read('question\nHello, world\nYes, or no?', {
      isKnownColumn: (cell) => cell === 'question',
    });
    expect(grid).toEqual([['question'], ['Hello, world'], ['Yes, or no?']]);
  });

  it('names unnamed and repeated columns, and reads a table with no header', async () => {
    expect((await read('a,,a\n1,2,3')).columns).toEqual(['a', 'Column B', 'a (2)']);
    expect((await read('1,2\n3,4', { headerRow: 0 })).rows).toHaveLength(2);
  });

  it.each<[string | Uint8Array, RegExp]>([
    ['a,b\n1,2\n3,4,5\n6,7', /row 3: it has 3 cells but the header has 2/],
    ['a,b\n1,2\n"3,4\n5,6', /row 3: a quotation mark/],
    ['a,b\n"1,2\n3,4\n"5",6\n', /row 2: a quotation mark/],
    [Buffer.concat([Buffer.from('a,b\n合同,有效\n'), hex('ff')]), /line 3: this is not UTF-8/],
    ['\n \n', /is empty/],
    [hex('d0cf11e0a1b11ae1'), /old or password-protected/],
    [`${'a,'.repeat(1000)}b`, /row 1, is over the limit of 1,000 columns/],
  ])('refuses a broken file and says why (%#)', async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });
});

describe('limits', () => {
  it('refuses a file that is too large before reading it', async () => {
    await expect(read(new Uint8Array(LIMITS.fileBytes + 1))).rejects.toThrow('over the limit of 100 MB');
  });

  it('refuses an endless row, and takes as many commas inside a cell', async () => {
    const many = 'a,'.repeat(20_000);
    await expect(read(`a,b\r\n${'"1\n2",3\r\n'.repeat(9)}${many}`)).rejects.toThrow(
      'row 11, is over the limit of 1,000 columns',
    );
    expect((await read(`a,b\n"${many}",1`)).grid[1]).toEqual([many, '1']);
  });

  it('refuses one row too many', async () => {
    await expect(read('a\n'.repeat(LIMITS.rows + 2))).rejects.toThrow('over the limit of 500,000 rows');
  });
});

describe('workbooks', () => {
  it('places cells by address', async () => {
    const { rows } = await read(buildXlsx({ Cases: [['a', 'b', 'c'], ['A2', null, 'C2'], [], [null, 'B4']] }));
    expect(rows).toEqual([
      { row: 2, cells: ['A2', '', 'C2'] },
      { row: 4, cells: ['', 'B4', ''] },
    ]);
  });

  it.each([
    [{ stored: '417', format: '00000' }, '00417'],
    [{ stored: '9007199254740993' }, '9007199254740993'],
    [{ stored: '9007199254740993', format: '0' }, '9007199254740993'],
    [{ stored: '9.007199254740993E+15' }, '9007199254740993'],
    [{ stored: '0.19', format: '0%' }, '19%'],
    [{ stored: '0.30000000000000004' }, '0.3'],
    [{ stored: '45000', format: 'dd.mm.yyyy' }, '15.03.2023'],
    ['one_x000D_\ntwo', 'one\r\ntwo'],
  ])('shows %j as %j', async (cell, shown) => {
    expect((await read(buildXlsx({ Cases: [['value'], [cell]] }))).grid[1]).toEqual([shown]);
  });

  it('passes over a cover sheet, and reads another sheet on request', async () => {
    const bytes = buildXlsx({ Cover: [['Read me'], ['Fill in the next sheet']], Cases: CLEAN, Old: [['x'], [1]] });
    expect(await read(bytes)).toMatchObject({ sheet: 'Cases', sheets: ['Cover', 'Cases', 'Old'], grid: CLEAN });
    expect((await read(bytes, { sheet: 'old' })).grid).toEqual([['x'], ['1']]);
    await expect(read(bytes, { sheet: 'New' })).rejects.toThrow('It has: Cover, Cases, Old');
  });

  it('repeats a cell that is merged downwards, but not a merged header', async () => {
    const rows = [
      ['topic', 'rate'],
      [null, 'in %'],
      ['VAT', 19],
      [null, 7],
      [null, 0],
    ];
    const { grid } = await read(buildXlsx({ Rates: rows }, ['A1:A2', 'A3:A4']));
    expect(grid.slice(1)).toEqual([
      ['', 'in %'],
      ['VAT', '19'],
      ['VAT', '7'],
      ['', '0'],
    ]);
  });

  it('refuses a formula that was never calculated', async () => {
    const bytes = buildXlsx({
      Cases: [
        ['a', 'b'],
        ['x', { stored: '', formula: '1+1' }],
      ],
    });
    await expect(read(bytes)).rejects.toThrow('row 2: the formula in column B has no saved result');
  });

  it('refuses a workbook that was cut short', async () => {
    await expect(read(buildXlsx({ Cases: CLEAN }).subarray(0, 500))).rejects.toThrow('is damaged');
  });
});

describe('any table', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab07 ,;|\t"\n\r<&é合😀'), maxLength: 8 });
  const tables = fc
    .integer({ min: 2, max: 5 })
    .chain((width) =>
      fc
        .array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 1, maxLength: 8 })
        .map((rows) => [Array.from({ length: width }, (_, n) => `name${n}`), ...rows]),
    );
  const withoutEmptyRows = (grid: string[][]) => grid.filter((cells) => cells.join('').trim());
  const seeded = { seed: 20_240_417, numRuns: 300 };

  it('survives being saved as text in any dialect', async () => {
    const dialects = fc.record({
      delimiter: fc.constantFrom(',', ';', '\t', '|'),
      lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
      encoding: fc.constantFrom<BufferEncoding>('utf8', 'utf16le'),
      top: fc.constantFrom('', '\ufeff'),
    });
    const property = fc.asyncProperty(tables, dialects, async (grid, { delimiter, lineEnd, encoding, top }) => {
      const quote = (text: string) =>
        /["\r\n]/.test(text) || text.includes(delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
      const text =
        (encoding === 'utf8' ? top : '\ufeff') + grid.map((cells) => cells.map(quote).join(delimiter)).join(lineEnd);
      expect((await read(Buffer.from(text, encoding))).grid).toEqual(withoutEmptyRows(grid));
    });
    await fc.assert(property, seeded);
  });

  it('survives being saved as a workbook', async () => {
    const property = fc.asyncProperty(tables, async (grid) => {
      expect((await read(buildXlsx({ Sheet: grid }))).grid).toEqual(withoutEmptyRows(grid));
    });
    await fc.assert(property, { ...seeded, numRuns: 60 });
  });

  it('is read or refused with a message, whatever the bytes', async () => {
    const property = fc.asyncProperty(fc.oneof(fc.uint8Array(), cell), async (content) => {
      await read(content).catch((error) => expect(error.name).toBe('StudioError'));
    });
    await fc.assert(property, seeded);
  });
});
