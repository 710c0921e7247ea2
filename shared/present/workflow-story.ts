import type { EventOf, RunEvent } from '../runs/events.ts';
import { inMarkdown } from './result-markdown.ts';
import { whyStopped } from './stops.ts';
import { type Approval, detailsOf, end, inWords, type Question, type Reply, type Step, type Turn } from './story.ts';
import { DOUBT_LABELS, itemAround } from '../workflows/waits.ts';

function questionFor(event: EventOf<'question'>, parent?: RunEvent): Pick<Question, 'text' | 'options' | 'only'> {
  const { text, doubt, wants, options = wants === 'boolean' ? ['Yes', 'No'] : [] } = event;
  if (doubt) return { text, options: Object.values(DOUBT_LABELS), only: Object.keys(DOUBT_LABELS) };
  return { text, options, ...(parent?.type === 'step' && options.length > 0 && { only: options }) };
}

/**
 * A workflow's run as its audience sees it: the titles of its steps, what it asks, and its product. What an agent says
 * inside a step is not shown, and its tools' phrases only while that step is at work. A loop is one line with a count.
 */
export function workflowStory(events: readonly RunEvent[], title: string): Turn[] {
  const [first] = events;
  if (first?.type !== 'message') return [];
  const request = first.text.replace(/^[\w-]+(?=: )/gm, inWords);
  const turn: Turn = { id: first.id, at: 0, endedAt: null, request, attachments: [], steps: [], parts: [], stop: null };
  const byId = new Map<string | null, RunEvent>();
  const lines = new Map<string | null, Step>();
  const cards = new Map<string | null, Question | Approval>();
  const itemsDone = new Map<string | null, number>();
  const above = (event?: RunEvent): RunEvent[] => (event ? [event, ...above(byId.get(event.parent))] : []);

  events.forEach((event, at) => {
    byId.set(event.id, event);
    const part = { id: event.id, at, endedAt: null };
    const [parent, line, card] = [byId.get(event.parent), lines.get(event.parent), cards.get(event.parent)];
    const add = (phrase: string, nested: boolean) => {
      if (above(parent).some((each) => each.type === 'step' && each.kind === 'item')) return;
      const step: Step = { ...part, phrase, nested, state: 'working' };
      lines.set(event.id, step);
      turn.steps.push(step);
    };
    const ask = (asked: Question | Approval) => {
      asked.item = itemAround(parent, byId);
      cards.set(event.parent, asked);
      turn.parts.push(asked);
    };
    const reply = (text: string): Reply => ({
      ...part,
      id: `${event.id}-text`,
      endedAt: at,
      kind: 'reply',
      text,
      title,
    });
    // A run that stopped can be taken up again.
    if (event.type !== 'completion') Object.assign(turn, { endedAt: null, stop: null });

    if (event.type === 'step' && !['item', 'round', 'if'].includes(event.kind)) add(event.title, false);
    else if (event.type === 'tool-call' && parent?.type !== 'step') add(event.phrase ?? inWords(event.tool), true);
    else if (event.type === 'question') ask({ ...part, ...questionFor(event, parent), kind: 'question', answer: null });
    else if (event.type === 'approval') {
      const call = parent?.type === 'tool-call' ? parent : undefined;
      if (event.shown) turn.parts.push(reply(event.shown));
      const phrase = event.text ?? call?.phrase ?? inWords(call?.tool ?? '');
      ask({ ...part, kind: 'approval', phrase, details: detailsOf(call?.arguments), approved: null, simulated: false });
    } else if (event.type === 'answer' && card?.kind === 'question') {
      const answer = card.options[card.only?.indexOf(event.text) ?? -1] ?? event.text;
      Object.assign(card, { answer, endedAt: at });
    } else if (event.type === 'decision' && card) Object.assign(card, { approved: event.approved, endedAt: at });
    else if (event.type === 'tool-result') {
      if (line) Object.assign(line, { state: event.result.status === 'failure' ? 'failed' : 'done', endedAt: at });
      if (card?.kind === 'approval') card.simulated = card.approved === true && event.mode !== 'live';
    } else if (event.type === 'step-result' && parent?.type === 'step') {
      const isDeclined = card?.kind === 'approval' && card.approved === false;
      if (line) Object.assign(line, { state: isDeclined ? 'declined' : event.error ? 'failed' : 'done', endedAt: at });
      turn.steps = turn.steps.filter(({ nested, id }) => !nested || !above(byId.get(id)).includes(parent));
      const [loop, loopLine] = [byId.get(parent.parent), lines.get(parent.parent)];
      if (parent.kind !== 'item' || event.error || loop?.type !== 'step' || !loopLine) return;
      itemsDone.set(loop.id, (itemsDone.get(loop.id) ?? 0) + 1);
      loopLine.phrase = `${loop.title} (${itemsDone.get(loop.id)} of ${parent.items})`;
    } else if (event.type === 'completion' && event.parent === null && event.status !== 'waiting') {
      end(turn, at);
      const text = inMarkdown(event.value ?? event.output);
      turn.stop =
        event.status === 'cancelled' && event.error ? 'It was declined, so the work ends here.' : whyStopped(event);
      // The draft that was approved is shown once.
      if (text.trim())
        turn.parts = [...turn.parts.filter((each) => each.kind !== 'reply' || each.text !== text), reply(text)];
    }
  });
  return [turn];
}
