import type { Element, ElementContent, Root } from 'hast';
import type { Root as MarkdownRoot } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';
import { SKIP, visit } from 'unist-util-visit';
import { withPlainCitations } from '../checks/text/citation-marks.ts';
import type { Source } from '../runs/result.ts';
import { type Citation, CitationList } from './citations.ts';
import { markdownPieces, type Piece } from './markdown-pieces.ts';

const WEB_LINK = /^(https?:\/\/|mailto:)/i;

export function isWebLink(url: string): boolean {
  return WEB_LINK.test(url);
}

/** Markup becomes its own text, and an image a link to it, so that nothing runs or loads. */
function inert() {
  return (tree: MarkdownRoot) =>
    visit(tree, (node, index, parent) => {
      if (!parent || index === undefined) return;
      if (node.type === 'html') {
        const text = { type: 'text', value: node.value } as const;
        const isBlock = ['root', 'blockquote', 'listItem'].includes(parent.type);
        const isBreak = parent.type === 'tableCell' && /^<br\s*\/?>$/i.test(node.value);
        parent.children[index] = isBreak ? { type: 'break' } : isBlock ? { type: 'paragraph', children: [text] } : text;
      } else if (node.type === 'image' || node.type === 'imageReference') {
        const label = { type: 'text', value: node.alt ? `Image: ${node.alt}` : 'Image' } as const;
        parent.children[index] = node.type === 'image' ? { type: 'link', url: node.url, children: [label] } : label;
      }
    });
}

const processor = unified().use(remarkParse).use(remarkGfm, { singleTilde: false }).use(inert).use(remarkRehype);

const element = (tagName: string, children: ElementContent[]): Element => ({
  type: 'element',
  tagName,
  properties: {},
  children,
});

/** What stands for the citation of that number. */
type Mark = (number: number) => string;

function textOf(node: ElementContent, mark?: Mark): string {
  if (node.type !== 'element') return node.type === 'text' ? node.value : '';
  if (node.tagName === 'cite') return mark?.(Number(node.properties.dataNumber)) ?? '';
  return node.children.map((child) => textOf(child, mark)).join('');
}

/** A table's cells as text, by default without citations. */
export function rowsOf(table: Element, mark?: Mark): string[][] {
  const rows: string[][] = [];
  visit(table, 'element', ({ tagName, children }) => {
    if (tagName === 'tr')
      rows.push(children.filter(({ type }) => type === 'element').map((cell) => textOf(cell, mark)));
  });
  return rows;
}

function joined(pieces: readonly Piece[]): MarkdownRoot {
  const whole: MarkdownRoot = { type: 'root', children: [] };
  for (const { text, continuesTable } of pieces) {
    const { children } = processor.parse(text);
    const [last, first] = [whole.children.at(-1), children[0]];
    const isSameTable = continuesTable && last?.type === 'table' && first?.type === 'table';
    if (isSameTable) last.children.push(...first.children.slice(1));
    whole.children = whole.children.concat(children.slice(Number(isSameTable)));
  }
  return whole;
}

function parse(text: string): Root {
  const asWritten: Root = { type: 'root', children: [element('pre', [{ type: 'text', value: text }])] };
  const pieces = markdownPieces(text);
  if (!pieces) return asWritten;
  try {
    return processor.runSync(joined(pieces));
  } catch (error) {
    // Thousands of nested quotes or lists overflow the stack.
    if (error instanceof RangeError) return asWritten;
    throw error;
  }
}

/**
 * Untrusted Markdown as an HTML tree that is safe to show, for the app and for exports alike.
 * A citation is a `cite` element whose `dataNumber` is its number. Only web and mail addresses stay links.
 */
export function markdownTree(text: string, sources: readonly Source[]): { tree: Root; citations: Citation[] } {
  const tree = parse(withPlainCitations(text));
  const list = new CitationList(sources);
  const ids = new Set(sources.map(({ id }) => id));
  const cite = (plain: string) =>
    list.split(plain).map((piece): ElementContent => {
      if (typeof piece === 'string') return { type: 'text', value: piece };
      return { ...element('cite', []), properties: { dataNumber: piece.number } };
    });
  let tables = 0;
  visit(tree, (node, index, parent) => {
    if (!parent || index === undefined) return;
    const replace = (nodes: ElementContent[]) => parent.children.splice(index, 1, ...nodes) && index + nodes.length;
    if (node.type === 'text') return replace(cite(node.value));
    if (node.type !== 'element') return;
    if (node.tagName === 'table') node.properties.dataPlace = tables++;
    if (node.tagName === 'code') return SKIP;
    if (node.tagName === 'input') return replace([{ type: 'text', value: node.properties.checked ? '☑' : '☐' }]);
    if (node.tagName !== 'a') return;
    if (ids.has(textOf(node))) return replace(cite(`[${textOf(node)}]`));
    if (isWebLink(String(node.properties.href))) return SKIP;
    node.tagName = 'span';
    node.properties = {};
  });
  return { tree, citations: list.all };
}
