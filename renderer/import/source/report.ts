import type { ProposedSource } from '#shared/exchange/sourcing.ts';

/** For whoever owns a rejected source: the reasons, and the questions that failed. */
export function rejectionReport(
  { name, site, documents = [site], test }: ProposedSource,
  reasons: string[],
  model: string,
): string {
  const failures = (test?.candidates ?? [])
    .filter(({ outcome }) => outcome === 'failed')
    .map(({ question, answer, response, document, reason }) =>
      [`## ${question}`, `Expected, from ${document}: ${answer}`, `The agent said: ${response ?? ''}`, reason].join(
        '\n\n',
      ),
    );
  const method = `Tested ${documents.join(', ')} with questions written by ${model}.`;
  return `${[`# Rejected: ${name}`, ...new Set(reasons), method, ...failures].join('\n\n')}\n`;
}
