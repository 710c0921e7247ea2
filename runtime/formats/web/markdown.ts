import { markdownTable } from '../documents/markdown-table.ts';
import { type DomNode, ELEMENT, oneLine, TEXT } from './dom.ts';

const MOST_SPAN = 50;
const BLOCKS = new Set(
  'p div section article main header footer aside nav blockquote figure figcaption address details summary dl ul ol form center caption table tr td th hr'.split(
    ' ',
  ),
);
/** Stands for a space that must outlast the tidying of lines, as in code. */
const KEPT_SPACE = '\u0001';
/** Marks a real heading, so that text which starts with “# ” can be told from one. */
const HEADING = '\u0002';

const block = (text: string) => `\n\n${text}\n\n`;
const inner = (node: DomNode) => node.childNodes.map(convert).join('');
const span = (cell: DomNode, name: string) => Math.min(Number(cell.getAttribute(name)) || 1, MOST_SPAN);

/** Several listings may share one block, such as one for each language. */
function preformatted(node: DomNode): string {
  if (node.nodeType === TEXT) return node.textContent ?? '';
  const text = node.childNodes.map(preformatted).join('');
  return node.localName === 'br' || (node.localName === 'code' && node.nextSibling?.localName === 'code')
    ? `${text}\n`
    : text;
}

function list(node: DomNode): string {
  let number = Number(node.getAttribute('start') ?? 1) || 1;
  const items = node.childNodes.map((item) => {
    const text = (item.localName === 'li' ? inner(item) : convert(item)).trim().replace(/\n\s*\n/g, '\n');
    if (item.localName !== 'li') return text;
    number = Number(item.getAttribute('value')) || number;
    const marker = node.localName === 'ol' ? `${number++}.` : '-';
    return text && `${marker} ${text.replaceAll('\n', `\n${KEPT_SPACE.repeat(2)}`)}`;
  });
  return block(items.filter(Boolean).join('\n'));
}

/** A merged cell stands in every row and column that it covers, so that no value slips under another heading. */
function table(node: DomNode): string {
  const rows = node.querySelectorAll('tr');
  const isLayout = rows.length < 2 || node.querySelector('table, h1, h2, h3, pre') !== null;
  const hasColumns = ({ children }: DomNode) => children.filter(({ textContent }) => oneLine(textContent)).length > 1;
  if (isLayout || !rows.some(hasColumns)) return block(inner(node));
  const grid = rows.map((): (string | undefined)[] => []);
  for (const [top, row] of rows.entries()) {
    let left = 0;
    for (const cell of row.children) {
      while (grid[top]?.[left] !== undefined) left++;
      const [text, width] = [oneLine(inner(cell)), span(cell, 'colspan')];
      for (const covered of grid.slice(top, top + span(cell, 'rowspan'))) {
        for (let at = left; at < left + width; at++) covered[at] = text;
      }
    }
  }
  const cells = grid.map((row) => Array.from(row, (text) => text ?? ''));
  return block(oneLine(node.querySelector('caption')?.textContent)) + block(markdownTable(cells));
}

function convert(node: DomNode): string {
  if (node.nodeType === TEXT) return (node.textContent ?? '').replace(/\s+/g, ' ');
  if (node.nodeType !== ELEMENT) return '';
  const name = node.localName?.toLowerCase() ?? '';
  if (/^h[1-6]$/.test(name)) {
    const heading = oneLine(inner(node));
    return heading && block(`${HEADING}${'#'.repeat(Number(name[1]))} ${heading}`);
  }
  switch (name) {
    case 'br':
      return '\n';
    case 'ul':
    case 'ol':
      return list(node);
    case 'table':
      return table(node);
    case 'pre':
      // Indented, so that a comment in it is not taken for a heading.
      return block(preformatted(node).trim().replace(/^/gm, '    ').replaceAll(' ', KEPT_SPACE));
    // One paragraph, so that no passage ends with the name of what the next explains.
    case 'dt':
      return `\n\n${inner(node).trim()}\n`;
    case 'dd':
      return `${inner(node).trim().replace(/^\|/, '\n|')}\n\n`;
    // Run together, 10² would read as 102, and a price that is struck out as one that holds.
    case 'sup':
      return `^${inner(node)}`;
    case 'del':
    case 's':
    case 'strike':
      return `~~${inner(node)}~~`;
    default:
      return BLOCKS.has(name) || name === 'li' ? block(inner(node)) : inner(node);
  }
}

export function toMarkdown(node: DomNode): string {
  const lines = inner(node).split('\n');
  return lines
    .map((line) => oneLine(line).replaceAll(KEPT_SPACE, ' ').trimEnd())
    .join('\n')
    .replace(/^#+ /gm, '\\$&')
    .replaceAll(HEADING, '')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
