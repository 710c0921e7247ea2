import { expect, it } from 'vitest';
import { faultOf } from './questions.ts';

const PASSAGE = 'The act was passed in 1998.';

it('refuses a question about a passage that the agent will not see', () => {
  expect(faultOf('Which year is stated in the given passage?', '1998', PASSAGE)).toContain('has not seen');
  expect(faultOf('In which year was the passage of the act?', '1998', PASSAGE)).toBeUndefined();
});

it('discards a question on “the provided passage”, and one whose answer is a placeholder', () => {
  expect(faultOf('Which table is in the provided passage?', 'Codes', 'Codes')).toContain('has not seen');
  expect(faultOf('What is the limit?', 'N', 'PRAGMA limit = N')).toContain('single letter');
});

it('discards a question on “the provided code snippet”, and an answer that is a whole sentence', () => {
  expect(faultOf('Which year is in the provided code snippet?', '1998', PASSAGE)).toContain('has not seen');
  const sentence = 'The function matchinfo() may be used, but snippet() and offsets() may not.';
  expect(faultOf('Which function works?', sentence, sentence)).toContain('more than a few words');
  expect(faultOf('Which function works?', 'matchinfo()', sentence)).toBeUndefined();
});
