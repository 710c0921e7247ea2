import type { Script } from './scripted-server.ts';

export const DEPOTS = ['Arden', 'Brill', 'Corfe', 'Dent', 'Eyam', 'Frome', 'Goole', 'Hawes'];

/** One passage for each depot, with a gate code from 4100 up. */
export const DEPOT_HANDBOOK = DEPOTS.map(
  (depot, n) => `## ${depot}\n\nThe gate code of the ${depot} depot is ${4100 + n}. It changes every spring.\n`,
).join('\n');

/** By depot: what the model does differently from looking the code up and stating it. */
type Quirks = Record<string, 'knows' | 'wrong' | 'vague' | 'invents' | 'misreads'>;

/** A model that writes questions from the handbook, answers them and judges. */
export function onboardingScript(quirks: Quirks = {}, cites = true): Script {
  return ({ system, user, tools, toolResults }) => {
    if (system.includes('You are the judge')) {
      const verdict = /It is (\d+)\..*“\1”/s.test(user) ? 'pass' : 'fail';
      return JSON.stringify({ reason: 'Compared.', verdict: user.includes('the usual one') ? 'unsure' : verdict });
    }
    const depot = DEPOTS.find((name) => user.includes(name)) ?? '';
    const [code, quirk] = [String(4100 + DEPOTS.indexOf(depot)), quirks[depot]];
    if (system.includes('You write one test question')) {
      return JSON.stringify({
        answer: quirk === 'invents' ? '9999' : code,
        question: `What is the gate code at ${depot}?`,
      });
    }
    if (system.includes('You answer one question from one passage'))
      return JSON.stringify({ answer: quirk === 'misreads' ? 'every spring' : Number(code) });
    if (!tools[0]) return quirk === 'knows' ? code : 'I cannot know that.';
    if (toolResults.length === 0) return { calls: [{ name: tools[0], arguments: { query: depot } }] };
    const answer = quirk === 'wrong' ? `${code}0` : quirk === 'vague' ? 'the usual one' : code;
    const [id] = /src-\w+/.exec(JSON.stringify(toolResults)) ?? [];
    return id && cites ? `It is ${answer}. [${id}]` : `It is ${answer}.`;
  };
}
