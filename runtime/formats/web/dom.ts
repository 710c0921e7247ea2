/** The part of the DOM that is used here. The runtime is compiled without the browser's types. */
export interface DomNode {
  nodeType: number;
  localName?: string;
  textContent: string | null;
  nextSibling: DomNode | null;
  nextElementSibling: DomNode | null;
  parentElement: DomNode | null;
  childNodes: DomNode[];
  children: DomNode[];
  attributes: { name: string; value: string }[];
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  querySelector(selector: string): DomNode | null;
  querySelectorAll(selector: string): DomNode[];
  closest(selector: string): DomNode | null;
  cloneNode(deep: true): DomNode;
  remove(): void;
}

export const [ELEMENT, TEXT] = [1, 3];

export const oneLine = (text: string | null | undefined): string => (text ?? '').replace(/\s+/g, ' ').trim();

export function removeAll(node: DomNode, selector: string, isUnwanted: (element: DomNode) => boolean = () => true) {
  for (const element of node.querySelectorAll(selector).filter(isUnwanted)) element.remove();
}
