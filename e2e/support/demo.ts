import type { Page } from '@playwright/test';
import type { Script } from '#testing/scripted-server.ts';

export const MARKUP = '</script><b>hi</b>';

const MEMO = `# Ending a distribution agreement

For the client's board.

## Finding

In Estmark, an agreement with no fixed term can be ended on **75 days** of written notice [LAW]. A shorter period in the contract has no effect.

## Open points

- Whether the agreement has a fixed term`;

const ANSWER = `You must give **75 days** of written notice [LAW]. A client who gave notice by telephone paid 218,000 EUR to settle [PRECEDENT]. Courts often extend the period [src-00000000].

| Supplier | Notice in the contract | Enough under Estmark law |
| --- | ---: | --- |
| Haldon Logistics | 35 days | No |
| Ludlam Dairies | 150 days | Yes |`;

/** A model that takes the starter's Deep Research through a question, two searches, a memo and its revision. */
export const researcher: Script = ({ user, toolResults }) => {
  if (user.includes('markup'))
    return `Here: ${MARKUP} ![chart](http://127.0.0.1:9/chart.png) <img src="http://127.0.0.1:9/x">`;
  const idIn = (step: number) => /src-\w+/.exec(toolResults[step]?.text ?? '')?.[0] ?? '';
  const cite = (text: string) => text.replace('LAW', idIn(1)).replace('PRECEDENT', idIn(2));
  const path = 'memos/research.md';
  const calls = [
    {
      name: 'ask_user',
      arguments: { question: 'Does the agreement have a fixed term?', options: ['Fixed term', 'No fixed term'] },
    },
    { name: 'search_guidance', arguments: { query: 'notice period distribution agreement' } },
    { name: 'search_precedents', arguments: { query: 'distribution agreement' } },
    { name: 'write_file', arguments: { path, content: cite(MEMO) } },
    {
      name: 'edit_file',
      arguments: { path, old: 'the agreement has a fixed term', new: 'notice was already given by telephone' },
    },
  ];
  const next = calls[toolResults.length];
  return next ? { calls: [next], reasoning: 'PRIVATE REASONING' } : cite(ANSWER);
};

/** Starts the memo's task card and waits for the question that it leads to. */
export async function startMemo(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'Write a memo' }).click();
  await page.getByRole('button', { name: 'Start' }).click();
  await page.getByText('Does the agreement have a fixed term?').waitFor();
}
