import type { Reasoning } from '../../workspace/agent.ts';

/** What providers document about a family of models. It is a hint: a model that no row matches is allowed. */
export interface Family {
  match: RegExp;
  levels?: Reasoning[];
  defaultLevel?: Reasoning;
  /** Levels that the provider takes and turns into another. */
  remaps?: Partial<Record<Reasoning, Reasoning>>;
  /** The provider takes any level without complaint, and then: */
  ignores?: 'always' | 'sometimes';
  /** Over Chat Completions, tools work only at the level `none`. */
  toolsNeedResponses?: true;
  levelsNeedResponses?: Reasoning[];
  takesImages?: true;
  /** Its maker's id in the price list. A gateway with no prices of its own is taken to charge those. */
  prices?: string;
}

export const ANY_MODEL = /^/;
export const THREE: Reasoning[] = ['low', 'medium', 'high'];
const TO_XHIGH: Reasoning[] = ['none', ...THREE, 'xhigh'];

function openai(match: RegExp, facts: Omit<Family, 'match'>): Family {
  return { match, takesImages: true, prices: 'openai', ...facts };
}

export const OPENAI_FAMILIES: Family[] = [
  openai(/^gpt-.*chat-latest$|^gpt-4(o|\.1)/, { levels: [] }),
  openai(/^gpt-(3\.5|4)/, { levels: [], takesImages: undefined }),
  openai(/^o3-mini/, { levels: THREE, defaultLevel: 'medium', takesImages: undefined }),
  openai(/^o1(-\d|$)/, { levels: THREE, defaultLevel: 'medium' }),
  openai(/^gpt-5-pro/, { levels: ['high'], defaultLevel: 'high' }),
  openai(/^gpt-5(-mini|-nano)?(-\d|$)/, { levels: ['minimal', ...THREE], defaultLevel: 'medium' }),
  openai(/^gpt-5\.1(-\d|$)/, { levels: ['none', ...THREE], defaultLevel: 'none' }),
  openai(/^gpt-5\.2(-\d|$)/, { levels: TO_XHIGH, defaultLevel: 'none' }),
  openai(/^gpt-5\.3-codex/, { levels: [...THREE, 'xhigh'] }),
  openai(/^gpt-5\.4(-mini|-nano)?(-\d|$)/, { levels: TO_XHIGH, defaultLevel: 'none', toolsNeedResponses: true }),
  openai(/^gpt-5\.5(-\d|$)/, { levels: TO_XHIGH, defaultLevel: 'medium', toolsNeedResponses: true }),
  openai(/^gpt-5\.6/, { levels: [...TO_XHIGH, 'max'], defaultLevel: 'medium', toolsNeedResponses: true }),
  openai(/^gpt-6(-astra|\.1-sol)/, {
    levels: [...THREE, 'xhigh', 'max'],
    defaultLevel: 'medium',
    toolsNeedResponses: true,
    levelsNeedResponses: ['max'],
  }),
  openai(/^gpt-6/, { toolsNeedResponses: true }),
  openai(/^gpt-5/, {}),
];
