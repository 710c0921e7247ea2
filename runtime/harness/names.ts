import { hashOf } from '../base/hash.ts';

const MAX_LENGTH = 64;
const VALID_NAME = /^[\w-]{1,64}$/;

export interface NamedTool {
  bundle: string;
  name: string;
}

function legal(text: string): string {
  return text.replace(/[^\w-]/gu, '_');
}

/**
 * The name under which the model sees each tool. A valid, unique name stays. Any other is made valid, then given
 * its bundle's id, then a hash, until it is unique. Call it with the whole config, so that variants agree.
 */
export function modelNames(tools: readonly NamedTool[], reserved: readonly string[]): string[] {
  const uses = Map.groupBy(tools, ({ name }) => name);
  const stays = (name: string) => VALID_NAME.test(name) && uses.get(name)?.length === 1 && !reserved.includes(name);
  const taken = new Set([...reserved, ...tools.map(({ name }) => name).filter(stays)]);
  const lookalikes = Map.groupBy(tools, ({ name }) => legal(name));
  return tools.map(({ bundle, name }) => {
    if (stays(name)) return name;
    const prefixed = legal(`${bundle}_${name}`);
    const plain = lookalikes.get(legal(name))?.length === 1 ? [legal(name)] : [];
    let chosen = [...plain, prefixed].find((candidate) => candidate.length <= MAX_LENGTH && !taken.has(candidate));
    for (let attempt = 0; chosen === undefined || taken.has(chosen); attempt++) {
      chosen = `${prefixed.slice(0, MAX_LENGTH - 7)}_${hashOf(`${bundle}/${name}/${attempt}`).slice(0, 6)}`;
    }
    taken.add(chosen);
    return chosen;
  });
}
