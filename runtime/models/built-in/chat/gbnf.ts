const codeOf = (character: string) => `\\U${(character.codePointAt(0) ?? 0).toString(16).padStart(8, '0')}`;

export function literal(text: string): string {
  return `"${text.replace(/["\\\p{Cc}]/gu, codeOf)}"`;
}

/** Bounded, so that a model cannot go on writing spaces. */
export const SPACE = 'space';

/** A grammar in llama.cpp's notation, GBNF, put together rule by rule. */
export class Gbnf {
  readonly #bodies = new Map([[SPACE, '[ \\t\\n]{0,24}']]);
  readonly #names = new Map<unknown, string>();

  /** The name of the rule for `key`. It is named before its body is made, so the body may refer to it. */
  define(key: unknown, body: () => string): string {
    const known = this.#names.get(key);
    if (known) return known;
    const name = `r${this.#names.size}`;
    this.#names.set(key, name);
    this.#bodies.set(name, body() || '""');
    return name;
  }

  anyOf(options: string[]): string {
    const body = [...new Set(options)].map((option) => option || '""').join(' | ');
    return this.define(body, () => body);
  }

  /** Any text up to the first of the markers, then what that marker leads to. With `mayEnd` none has to come. */
  textUntil(markers: Map<string, string>, { mayEnd = false } = {}): string {
    const followers = new Map<string, Set<string>>([['', new Set()]]);
    for (const marker of markers.keys()) {
      let seen = '';
      for (const character of marker) {
        followers.set(seen, (followers.get(seen) ?? new Set<string>()).add(character));
        seen += character;
      }
    }
    const scope = JSON.stringify([...markers, mayEnd]);
    const id = this.#names.get(scope) ?? this.define(scope, () => '');
    // One rule for each beginning of a marker that the text may end in.
    const after = (seen: string): string =>
      markers.get(seen) ??
      this.define(`${id} after ${seen}`, () => {
        const steps = new Map<string, string>();
        for (let from = seen.length; from >= 0; from--) {
          const ending = seen.slice(from);
          for (const character of followers.get(ending) ?? []) steps.set(character, ending + character);
        }
        const other = steps.size > 0 ? `[^${[...steps.keys()].map(codeOf).join('')}]` : '.';
        const options = [...steps].map(([character, next]) => `${literal(character)} ${after(next)}`);
        return [...options, `${other} ${after('')}`, ...(mayEnd ? ['""'] : [])].join(' | ');
      });
    return after('');
  }

  /** Any text, with the marker that ends it. */
  textEndedBy(marker: string): string {
    return this.textUntil(new Map([[marker, '""']]));
  }

  text(root: string): string {
    return [['root', root], ...this.#bodies].map(([name, body]) => `${name} ::= ${body}\n`).join('');
  }
}
