/**
 * How a family of models writes tool calls. In the patterns, `$name`, `$id`, `$args`, `$key` and `$value` are slots,
 * and white space is optional. The grammar, the parser and the writer of calls all work from them.
 */
export interface CallFormat {
  family: string;
  /** The ways to write one call. The first is the template's own. */
  spellings: [string, ...string[]];
  open?: string;
  /** Between two calls. Absent where a reply holds only one. */
  separator?: string;
  close?: string;
  /** One argument, where `$args` is a row of tags and not JSON. A text value stands in it unquoted. */
  argument?: string;
  /** The quotation mark, where `$args` is JSON with bare keys and no escapes. */
  quote?: string;
  /** Nothing marks a call, so only the name of a tool tells it from an answer in JSON. */
  isBare?: true;
  /** How a template that cannot write calls itself asks the model for this format. */
  askedForBy?: string;
}

const NAME_AND_ARGUMENTS = '{"name": "$name", "arguments": $args}';

export const HARMONY: CallFormat = {
  family: 'harmony',
  spellings: [
    ' to=functions.$name<|channel|>commentary json<|message|>$args',
    ' to=functions.$name<|channel|>commentary <|constrain|> json<|message|>$args',
    '<|channel|>commentary to=functions.$name <|constrain|> json<|message|>$args',
    '<|channel|>commentary to=functions.$name json<|message|>$args',
    '<|channel|>commentary to=functions.$name<|message|>$args',
    '<|channel|>analysis to=functions.$name <|constrain|> json<|message|>$args',
    '<|channel|>analysis to=functions.$name code<|message|>$args',
  ],
};

export const CALL_FORMATS: CallFormat[] = [
  HARMONY,
  {
    family: 'hermes',
    spellings: [`<tool_call>\n${NAME_AND_ARGUMENTS}\n</tool_call>`],
    separator: '\n',
    askedForBy: '<tool_call>\n{"name": ',
  },
  {
    family: 'qwen-xml',
    spellings: ['<tool_call>\n<function=$name>\n$args</function>\n</tool_call>'],
    argument: '<parameter=$key>\n$value\n</parameter>\n',
    separator: '\n',
  },
  {
    family: 'glm',
    spellings: ['<tool_call>$name\n$args</tool_call>'],
    argument: '<arg_key>$key</arg_key>\n<arg_value>$value</arg_value>\n',
    separator: '\n',
  },
  { family: 'gemma-4', spellings: ['<|tool_call>call:$name$args<tool_call|>'], quote: '<|"|>', separator: '' },
  { family: 'mistral-3', spellings: ['[TOOL_CALLS]$name[ARGS]$args'], separator: '' },
  { family: 'mistral-small-3.2', spellings: ['[TOOL_CALLS]$name[CALL_ID]$id[ARGS]$args'], separator: '' },
  {
    family: 'mistral-nemo',
    open: '[TOOL_CALLS] [',
    spellings: ['{"name": "$name", "arguments": $args, "id": "$id"}', NAME_AND_ARGUMENTS],
    separator: ', ',
    close: ']',
  },
  {
    family: 'granite-3',
    open: '<|tool_call|>[',
    spellings: [NAME_AND_ARGUMENTS],
    separator: ', ',
    close: ']',
    askedForBy: '<|tool_call|> followed by a JSON list',
  },
  { family: 'nemotron', open: '<TOOLCALL>[', spellings: [NAME_AND_ARGUMENTS], separator: ', ', close: ']</TOOLCALL>' },
  {
    family: 'command',
    open: '<|START_ACTION|>[\n',
    spellings: ['{"tool_call_id": "$id", "tool_name": "$name", "parameters": $args}'],
    separator: ',\n',
    close: '\n]<|END_ACTION|>',
  },
  { family: 'functionary', spellings: ['<function=$name>$args</function>'], separator: '' },
  {
    family: 'llama-3',
    spellings: [
      '{"name": "$name", "parameters": $args}',
      '{"name":"$name", "parameters": $args}',
      '{"type": "function", "name": "$name", "parameters": $args}',
    ],
    isBare: true,
  },
];

export interface ThoughtFormat {
  open: string;
  close: string;
  /** What stands between the parts of a reply and belongs to none. */
  headers?: string[];
}

export const CHANNELS = {
  next: '<|start|>assistant',
  preamble: '<|channel|>commentary<|message|>',
  final: '<|channel|>final<|message|>',
  finalJson: '<|channel|>final <|constrain|>json<|message|>',
  end: '<|end|>',
};

export const HARMONY_THOUGHTS: ThoughtFormat = {
  open: '<|channel|>analysis<|message|>',
  close: CHANNELS.end,
  headers: Object.values(CHANNELS),
};

const RARER_THOUGHTS: ThoughtFormat[] = [
  HARMONY_THOUGHTS,
  { open: '[THINK]', close: '[/THINK]' },
  { open: '<|channel>thought', close: '<channel|>' },
  { open: '<|START_THINKING|>', close: '<|END_THINKING|>' },
  { open: '<mm:think>', close: '</mm:think>' },
];

/** Many models write `<think>` though their template never mentions it. */
export function thoughtFormatIn(template: string): ThoughtFormat {
  return RARER_THOUGHTS.find(({ open }) => template.includes(open)) ?? { open: '<think>', close: '</think>' };
}

/** The text by which a reply shows that calls begin, and the pattern for the rest of the first one. */
export interface Opening {
  marker: string;
  rest: string;
  /** The tool that the marker itself names. */
  tool?: string;
}

export function openings({ open = '', spellings, isBare }: CallFormat, tools: string[]): Opening[] {
  return spellings.flatMap((spelling): Opening[] => {
    const pattern = open + spelling;
    if (isBare) {
      const [before, rest = ''] = pattern.split('$name"');
      return tools.map((tool) => ({ marker: `${before}${tool}"`, rest, tool }));
    }
    const [marker = ''] = /^(?:.*to=functions\.|.[^\s$[]*)/.exec(pattern) ?? [];
    return [{ marker, rest: pattern.slice(marker.length) }];
  });
}

/** A pattern's slots, its runs of white space and the text between them. */
export function piecesOf(pattern: string): string[] {
  return pattern.split(/(\$(?:name|id|args|key|value)|\s+)/).filter(Boolean);
}

/** What comes before an argument's value, the padding on each side of it, the tag that ends it, and what follows. */
export function argumentParts(argument: string) {
  const [, head = '', padding = '', end = '', tail = ''] = /^(.*?)(\n?)\$value\2(\S+)(.*)$/s.exec(argument) ?? [];
  return { head, padding, end, tail };
}
