import { strToU8, zipSync } from 'fflate';
import { columnLetter } from '#runtime/formats/table/rows.ts';

/** Text, a number, no cell at all, or a number's stored digits with an optional display format and formula. */
export type XlsxCell = string | number | null | { stored: string; format?: string; formula?: string };

const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const LINKS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';

function escape(text: string): string {
  return text.replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function links(targets: [type: string, target: string][]): string {
  const each = targets.map(
    ([type, target], n) => `<Relationship Id="r${n}" Type="${LINKS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${PACKAGE}/relationships">${each.join('')}</Relationships>`;
}

/** A workbook from sheet names to rows. Like Excel, it leaves out empty rows and cells and shares its strings. */
export function buildXlsx(sheets: Record<string, XlsxCell[][]>, merged: string[] = []): Uint8Array {
  const strings: string[] = [];
  const formats: string[] = [];
  const cellXml = (cell: XlsxCell, address: string) => {
    if (cell === null) return '';
    if (typeof cell === 'string') return `<c r="${address}" t="s"><v>${strings.push(cell) - 1}</v></c>`;
    const { stored, format, formula } = typeof cell === 'number' ? { stored: String(cell) } : cell;
    return `<c r="${address}" s="${format ? formats.push(format) : 0}">${formula ? `<f>${formula}</f>` : ''}<v>${stored}</v></c>`;
  };
  const rowXml = (cells: XlsxCell[], index: number) => {
    const xml = cells.map((cell, column) => cellXml(cell, `${columnLetter(column)}${index + 1}`)).join('');
    return xml && `<row r="${index + 1}">${xml}</row>`;
  };
  const mergeList = merged.map((range) => `<mergeCell ref="${range}"/>`).join('');
  const mergeXml = mergeList && `<mergeCells>${mergeList}</mergeCells>`;
  const parts: Record<string, string> = {};
  Object.values(sheets).forEach((rows, n) => {
    parts[`xl/worksheets/sheet${n}.xml`] =
      `<worksheet xmlns="${MAIN}"><sheetData>${rows.map(rowXml).join('')}</sheetData>${mergeXml}</worksheet>`;
  });
  const names = Object.keys(sheets);
  const sheetList = names.map((name, n) => `<sheet name="${escape(name)}" sheetId="${n + 1}" r:id="r${n}"/>`);
  const stringList = strings.map((text) => `<si><t xml:space="preserve">${escape(text)}</t></si>`);
  const formatList = formats.map((format, n) => `<numFmt numFmtId="${164 + n}" formatCode="${escape(format)}"/>`);
  const styleList = formats.map((_format, n) => `<xf numFmtId="${164 + n}"/>`);
  Object.assign(parts, {
    '[Content_Types].xml': `<Types xmlns="${PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/></Types>`,
    '_rels/.rels': links([['officeDocument', 'xl/workbook.xml']]),
    'xl/_rels/workbook.xml.rels': links([
      ...names.map((_name, n): [string, string] => ['worksheet', `worksheets/sheet${n}.xml`]),
      ['sharedStrings', 'sharedStrings.xml'],
      ['styles', 'styles.xml'],
    ]),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${LINKS}"><sheets>${sheetList.join('')}</sheets></workbook>`,
    'xl/sharedStrings.xml': `<sst xmlns="${MAIN}">${stringList.join('')}</sst>`,
    'xl/styles.xml': `<styleSheet xmlns="${MAIN}"><numFmts>${formatList.join('')}</numFmts><cellXfs><xf numFmtId="0"/>${styleList.join('')}</cellXfs></styleSheet>`,
  });
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
