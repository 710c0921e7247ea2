import { handsFocusTo } from '../ui/keep-focus.ts';

/** After an answer, a decision or Stop, the focus goes to the message, and never to the next approval's buttons. */
export const backToComposer = handsFocusTo('textarea[aria-label=Message]');
