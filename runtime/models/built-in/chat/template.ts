import type { JsonObject } from '#shared/json.ts';
import type { ChatFunction, ChatMessage } from '../../wire/chat-request.ts';
import { readCalls } from './calls.ts';
import { CALL_FORMATS, type CallFormat, HARMONY, openings, type ThoughtFormat, thoughtFormatIn } from './formats.ts';
import { compileJinja } from './jinja.ts';
import { type Gaps, templateMessages } from './template-messages.ts';

export interface Conversation {
  messages: ChatMessage[];
  tools?: ChatFunction[];
  thinks?: boolean;
  /** Absent for the template's own default. */
  level?: string;
}

const PROBE_TOOL: ChatFunction = {
  name: 'probe_tool',
  description: 'Probe description',
  parameters: { type: 'object', properties: { key: { type: 'string', description: 'Key' } }, required: ['key'] },
};
const SYSTEM: ChatMessage = { role: 'system', content: 'Probe system' };
const QUESTION: ChatMessage = { role: 'user', content: 'Probe question' };

function probeCalls(values: string[], said: JsonObject = {}): ChatMessage[] {
  const calls = values.map((id) => ({
    id,
    type: 'function' as const,
    function: { name: PROBE_TOOL.name, arguments: JSON.stringify({ key: `Probe value ${id}` }) },
  }));
  const results = values.map((id): ChatMessage => ({ role: 'tool', tool_call_id: id, content: `Probe result ${id}` }));
  return [QUESTION, { role: 'assistant', content: '', tool_calls: calls, ...said }, ...results];
}

/** The names under which templates look for the tools. */
const TOOL_VARIABLES = ['tools', 'xml_tools', 'available_tools'];

const described = ({ name, description, parameters }: ChatFunction) => ({
  type: 'function',
  function: { name, description, parameters },
});

/** A model's own chat template. What it can take is found by rendering small conversations and reading the result. */
export class ChatTemplate {
  readonly thoughts: ThoughtFormat;
  /** Absent where it cannot show tools, calls or results, or writes calls in a way that is not known here. */
  readonly calls: CallFormat | undefined;
  readonly #render: (variables: JsonObject) => string;
  readonly #tokens: JsonObject;
  readonly #gaps: Gaps = {};
  readonly #toolVariable: string = 'tools';

  constructor(source: string, tokens: { bos_token: string; eos_token: string }) {
    this.#render = compileJinja(source);
    this.#tokens = tokens;
    this.thoughts = thoughtFormatIn(source);
    for (const variable of TOOL_VARIABLES) {
      this.#toolVariable = variable;
      if (!this.#probe([QUESTION]).includes(PROBE_TOOL.description)) continue;
      this.calls = this.#learnCalls();
      break;
    }
    // Mistral Nemo's shows the system prompt only while the last message is the user's.
    const conversations = [[QUESTION], ...(this.calls ? [probeCalls(['A'])] : [])];
    const tools = this.calls ? [PROBE_TOOL] : [];
    this.#gaps.lacksSystem = conversations.some(
      (rest) => !this.#probe([SYSTEM, ...rest], tools).includes('Probe system'),
    );
  }

  get takesParallelCalls(): boolean {
    return !this.#gaps.lacksParallelCalls;
  }

  /** Throws what the template raises. */
  render({ messages, tools = [], thinks = false, level }: Conversation): string {
    return this.#render({
      ...this.#tokens,
      ...(tools.length > 0 && { [this.#toolVariable]: tools.map(described) }),
      enable_thinking: thinks,
      ...(level && { reasoning_effort: level === 'none' ? 'low' : level }),
      messages: templateMessages(messages, this.#gaps),
      add_generation_prompt: true,
    });
  }

  #probe(messages: ChatMessage[], tools = [PROBE_TOOL]): string {
    try {
      return this.render({ messages, tools });
    } catch {
      return '';
    }
  }

  #learnCalls(): CallFormat | undefined {
    const shows = (format: CallFormat, values: string[]) => {
      const prompt = this.#probe(probeCalls(values));
      const reply = prompt.slice(prompt.lastIndexOf('Probe question'));
      const [opening] = openings(format, [PROBE_TOOL.name]);
      const calls = readCalls(reply.slice(reply.indexOf(opening?.marker ?? '')), format, [PROBE_TOOL]);
      return values.every(
        (value, at) => calls[at]?.arguments.includes(`Probe value ${value}`) && reply.includes(`Probe result ${value}`),
      );
    };
    let format = CALL_FORMATS.find((candidate) => shows(candidate, ['A']));
    if (!format) {
      const prompt = this.#probe([QUESTION]);
      format = this.#gaps.lacksCalls = CALL_FORMATS.find(({ askedForBy }) => askedForBy && prompt.includes(askedForBy));
      if (!format || !shows(format, ['A'])) return undefined;
    }
    this.#gaps.lacksParallelCalls = !shows(format, ['A', 'B']);
    this.#gaps.lacksTextBesideCalls = format === HARMONY || !this.#probe(probeCalls(['A'], { content: 'Probe text' }));
    return format;
  }
}
