import { uploadsOf } from '../exchange/uploads.ts';
import { os } from './base.ts';

const calls = os.exchange.sourcing;
const board = () => import('../assist/sourcing/board.ts');
const decisions = () => import('../assist/sourcing/decide.ts');

export const sourcing = {
  board: calls.board.handler(async ({ context }) => (await board()).readBoard(context.studio)),
  estimate: calls.estimate.handler(async ({ context, input }) =>
    (await import('../assist/sourcing/estimate.ts')).estimateSourcing(context.studio, input),
  ),
  propose: calls.propose.handler(async ({ context, input }) =>
    (await import('../assist/sourcing/propose.ts')).startProposing(context.studio, input),
  ),
  addDocuments: calls.addDocuments.handler(async ({ context: { studio }, input }) =>
    (await import('../assist/sourcing/documents-test.ts')).startDocumentsTest(
      studio,
      input,
      uploadsOf(studio).files(input.upload),
    ),
  ),
  add: calls.add.handler(async ({ context, input }) => (await board()).addSource(context.studio, input)),
  preReview: calls.preReview.handler(async ({ context, input }) =>
    (await import('../assist/sourcing/pre-review.ts')).startPreReview(context.studio, input, input.cap),
  ),
  test: calls.test.handler(async ({ context, input }) =>
    (await import('../assist/sourcing/site-test.ts')).startSiteTest(context.studio, input),
  ),
  reviewCase: calls.reviewCase.handler(async ({ context, input }) =>
    (await decisions()).reviewCase(context.studio, input, input.index, input.outcome),
  ),
  accept: calls.accept.handler(async ({ context, input }) => (await decisions()).acceptAnyway(context.studio, input)),
  reject: calls.reject.handler(async ({ context, input }) =>
    (await decisions()).rejectSource(context.studio, input, input.reason),
  ),
  remove: calls.remove.handler(async ({ context, input }) => (await board()).removeNeed(context.studio, input.need)),
};
