import type { Element } from 'hast';
import { type Child, h } from 'hastscript';
import { SKIP, visit } from 'unist-util-visit';
import { toCsv } from '#shared/csv.ts';
import { type Citation, sourceName, UNVERIFIED_NOTE } from '#shared/present/citations.ts';
import { markdownTree, rowsOf } from '#shared/present/markdown.ts';
import { passageLines, passageTable, sectionOf } from '#shared/present/passage.ts';
import type { Source } from '#shared/runs/result.ts';

const LEFT_OUT = { title: 'Source left out', note: 'A tool returned this source, but the sender left tool data out.' };

function downloadable(table: Element): Element {
  const href = `data:text/csv;base64,${Buffer.from(toCsv(rowsOf(table))).toString('base64')}`;
  const download = h('a', { href, download: 'table.csv' }, 'Download table');
  return h('figure', h('div', { tabIndex: 0 }, [table]), h('figcaption', [download]));
}

function passage(source: Source): Element {
  const table = passageTable(source);
  const lines = passageLines(source.passage).map(({ text, isHeading }) => (isHeading ? h('b', text) : text));
  if (!table) return h('blockquote', lines);
  const row = (tag: string, cells: string[]) =>
    h(
      'tr',
      cells.map((cell) => h(tag, cell)),
    );
  const body = h(
    'tbody',
    table.rows.map((cells) => row('td', cells)),
  );
  return downloadable(h('table', [h('thead', [row('th', table.heading)]), body]));
}

/** Writes the Markdown of one page, and collects the sources that its citations open. They need no script. */
export class Answers {
  readonly #showSources: boolean;
  readonly #sheets = new Map<string, Element>();

  constructor(showSources: boolean) {
    this.#showSources = showSources;
  }

  get sheets(): Element[] {
    return [...this.#sheets.values()];
  }

  write(text: string, sources: readonly Source[]): Element {
    const { tree, citations } = markdownTree(text, sources);
    const tables = new Map<Element, Element>();
    visit(tree, 'element', (node) => {
      if (node.tagName === 'table') tables.set(node, downloadable(node));
      if (node.tagName === 'a') Object.assign(node.properties, { target: '_blank', title: node.properties.href });
      const citation = node.tagName === 'cite' && citations[Number(node.properties.dataNumber) - 1];
      if (!citation) return;
      const label = `Source ${citation.number}: ${this.#title(citation)}`;
      Object.assign(
        node,
        this.#opener(citation, 'cite', label, citation.source ? citation.number : `${citation.number}?`),
      );
      return SKIP;
    });
    visit(tree, 'element', (node, index, parent) => {
      const figure = tables.get(node);
      if (!figure || !parent || index === undefined) return;
      parent.children[index] = figure;
      return SKIP;
    });
    const list = citations.map((citation) =>
      h('li', [this.#opener(citation, 'source', undefined, [h('b', citation.number), this.#name(citation)])]),
    );
    return h('div.answer', h('div.prose', tree.children), list.length > 0 ? h('ol.sources', list) : null);
  }

  #title({ source }: Citation): string {
    return !source ? 'Unverified' : this.#showSources ? source.title : LEFT_OUT.title;
  }

  #name(citation: Citation): string {
    const section = citation.source && this.#showSources ? sectionOf(citation.source) : undefined;
    return [this.#title(citation), section].filter(Boolean).join(' · ');
  }

  #opener(citation: Citation, className: string, ariaLabel: string | undefined, content: Child): Element {
    const { source } = citation;
    const key = source ? `source:${source.id}` : 'unverified';
    const id = this.#sheets.get(key)?.properties.id ?? `source-${this.#sheets.size + 1}`;
    const title = this.#title(citation);
    const close = h('button.quiet', { popoverTarget: id, popoverTargetAction: 'hide' }, 'Close');
    const shown = source && this.#showSources;
    const body = shown
      ? [h('p.muted', sourceName(source)), passage(source)]
      : [h('p', source ? LEFT_OUT.note : UNVERIFIED_NOTE)];
    const sheet = { id, popover: 'auto', role: 'dialog', ariaLabel: title };
    this.#sheets.set(key, h('div.sheet', sheet, [h('div.sheet-head', [h('h2', title), close]), ...body]));
    return h(
      'button',
      { className: [className, ...(source ? [] : ['unverified'])], popoverTarget: id, ariaLabel },
      content,
    );
  }
}
