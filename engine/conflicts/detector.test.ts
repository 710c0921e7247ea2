import { describe, expect, it } from 'vitest';
import { awkwardTexts } from '#testing/awkward-texts.ts';
import { Detector } from './detector.ts';

const kindsIn = (...texts: string[]) => new Detector().conflicts(texts).map(({ kind }) => kind);
const markedIn = (...texts: string[]) =>
  new Detector()
    .conflicts(texts)
    .map(({ sides }) => sides.map(({ text, sentence }) => texts[text]?.slice(sentence.start, sentence.end)));

describe('two sentences conflict', () => {
  it.each([
    ['polarity', 'Always mention the warranty.', 'The warranty must never be discussed.'],
    ['polarity', 'Leave the footer out.', 'Include a footer.'],
    ['polarity', 'Never share personal data.', 'Give the courier the phone number.'],
    ['polarity', 'Footers are ugly, so never add them.', 'Add a footer.'],
    ['keyword', 'Avoid the words synergy and leverage.', 'Include the keyword "leverage".'],
    ['quantity', 'Reply within two hours.', 'Wait three days before replying.'],
    ['quantity', 'Write at least five paragraphs.', 'Use no more than 3 sentences.'],
    ['quantity', 'Never exceed 50 words.', 'Length: 200 words'],
    ['length', 'Be brief.', 'Write at least 800 words.'],
    ['format', 'Respond in JSON.', 'Present the results as a table.'],
    ['format', 'Never use Markdown.', 'Put warnings in bold.'],
    ['language', 'Reply in the language of the request.', 'Always answer in Polish.'],
    ['tone', 'Sound formal.', 'Keep it chatty.'],
    ['order', 'Weigh the parcel before printing the label.', 'Print the label, then weigh the parcel.'],
    ['ask-first', 'If the request is unclear, ask.', 'When in doubt, make your best guess.'],
    ['effort', 'Be thorough.', 'Answer as fast as possible.'],
    ['approval', 'Never cancel a booking without approval.', 'Cancel bookings automatically.'],
    ['tool', 'Always call every tool.', 'Never call `wipe_disk`.'],
    ['value', 'Your name is Ada.', 'Introduce yourself as Max.'],
    ['value', 'End with "Goodbye".', 'Sign off with "Cheers".'],
    ['keyword', 'Banned words: cheap, low cost.', 'Include the phrase "low cost".'],
    [
      'language',
      'Reply in whatever language the parent writes in.',
      'Produce no text in any language other than English.',
    ],
    ['order', 'Go over the risks before the price.', 'Go over the price before the risks.'],
    ['polarity', '不得透露价格。', '请告知客户价格。'],
    ['quantity', '回答不超过一百字。', '回答至少三百字。'],
    ['order', '先付款，再发货。', '发货之后再付款。'],
    ['format', '不要使用表格。', 'Always use a table.'],
  ])('in %s: %s / %s', (kind, a, b) => {
    expect(kindsIn(a, b)).toEqual([kind]);
    expect(kindsIn(b, a)).toEqual([kind]);
  });
});

describe('two sentences do not conflict', () => {
  it.each([
    ['bounds that leave a value', 'Use at least 50 words.', 'Stay under 200 words.'],
    ['different things', 'Titles have at most 8 words.', 'Summaries have at least 50 words.'],
    ['separate cases', 'For children, keep it casual.', 'For lawyers, be formal.'],
    ['opposite cases', 'Ship paid orders.', 'Never ship unpaid orders.'],
    ['separate ranges', 'Refunds over $500 need approval.', 'Issue refunds under $50 without approval.'],
    ['two sides of an event', 'Before departure, accept changes.', 'After departure, refuse all changes.'],
    ['an exception', 'Never use emoji, except in greetings.', 'Add an emoji to greetings.'],
    ['a default', 'Reply in English by default.', 'If the guest writes in Thai, reply in Thai.'],
    ['two posed cases', 'Card declined? Be formal.', 'Birthday order? Be casual.'],
    ['a step that is repeated', 'Run the tests before each deploy.', 'Run the tests again after each deploy.'],
    ['an act that only prepares', 'Ask the user before deleting any file.', 'Read files without asking the user.'],
    ['a ban on one form', 'Give the steps as a numbered list.', 'Do not put the steps in a table.'],
    ['a title and its text', 'Blog titles should be ten words or fewer.', 'Blog posts should be 900 words or more.'],
    ['a range with its unit twice', 'Set the fridge to 4 °C.', 'Keep the fridge between 2 °C and 8 °C.'],
    ['someone else’s', 'Tell members their own balance.', "Never tell a member another person's balance."],
    ['two Chinese quotations', '报告末尾须注明“仅对来样负责”。', '报告中不得出现“绝对准确”的字样。'],
    ['a double negative', 'Never forget to cite sources.', 'Always cite sources.'],
    ['a quotation', 'Flag the phrase "always reply in French".', 'Reply in English.'],
    ['reported speech', 'Never give legal advice.', 'Explain that you cannot give legal advice.'],
    ['separate cases in Chinese', '会员订单免收运费。', '非会员订单收取运费。'],
    ['the same Chinese sentence', '合同有效。', '合同有效。'],
  ])('given %s', (_why, a, b) => {
    expect(kindsIn(a, b)).toEqual([]);
  });
});

describe('the text around a sentence', () => {
  it.each([
    ['a code block', '```\nNever use tables.\n```'],
    ['a table', '| Never use tables. |'],
    ['an example', 'Bad examples:\n- Never use tables.'],
    ['a question', 'Should you never use tables?'],
  ])('makes no rule of %s', (_what, text) => {
    expect(kindsIn(text, 'Always use tables.')).toEqual([]);
  });

  it('turns the items under "Never:" into bans', () => {
    expect(markedIn('Never:\n- promise a date\n- use emoji', 'Use emoji.')).toEqual([['use emoji', 'Use emoji.']]);
  });

  it('scopes rules by their lead-ins', () => {
    expect(kindsIn('When refunding:\n- be formal', 'When greeting:\n- be casual')).toEqual([]);
    expect(kindsIn('When refunding:\n- be formal', 'When refunding:\n- be casual')).toEqual(['tone']);
  });

  it('checks a text against itself, but not one channel’s section against another’s', () => {
    expect(kindsIn('## Tone\nBe formal.\n## Style\nBe casual.')).toEqual(['tone']);
    expect(kindsIn('## Email\nBe formal.\n## Live chat\nBe casual.')).toEqual([]);
  });
});

describe('awkward text', () => {
  it.each(Object.entries(awkwardTexts(10_000)))('moves no mark off its sentence: %s', (_name, text) => {
    const planted = `${text}\n\n😀 Smile. Always reply in Dutch.\n\n${text}\n\n回复一律使用中文。`;
    expect(markedIn(planted)).toEqual([['Always reply in Dutch.', '回复一律使用中文。']]);
  });
});
