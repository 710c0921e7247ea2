/** Instructions that are hard on a parser, each about `length` characters long. */
export function awkwardTexts(length: number): Record<string, string> {
  const filled = (piece: (index: number) => string) => {
    let text = '';
    for (let index = 0; text.length < length; index++) text += piece(index);
    return text;
  };
  return {
    'distinct rules': filled(
      (n) => `Record shipment ${n} in the ledger before the driver leaves, and never round its weight.\n`,
    ),
    'one endless line': filled(() => 'always never keep the reply and '),
    'one endless word': filled(() => 'a'),
    'unclosed quotes and brackets': filled(() => '"(`[“\'**'),
    'a table': filled((n) => `| ${n} | Always use JSON | Never use JSON |\n`),
    'emoji and mixed scripts': filled((n) => `👩‍👩‍👧 第${n}条：请核对 order שלום مرحبا 𝒳é。`),
    'blank lines': filled(() => ' \r\n'),
  };
}
