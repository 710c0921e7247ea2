import type { EventOf } from '#shared/runs/events.ts';
import type { SpanOf } from '#shared/runs/spans.ts';
import { Notice } from '../../ui/Notice.tsx';
import { MODES } from '../step.ts';
import { Body, Part } from './parts.tsx';
import { FileDiff, LongText, StoredContent } from './stored.tsx';

const GUARDS: Record<NonNullable<EventOf<'tool-result'>['guard']>, string> = {
  arguments: 'Refused: the arguments do not fit',
  policy: 'Refused: the tool’s policy is deny',
  declined: 'Declined, so it did not run',
  unread: 'Refused: the file was not read first',
  changed: 'Refused: the file changed after it was read',
  path: 'Refused: the path is not allowed',
  'unknown-tool': 'Refused: no such tool is on offer',
  trust: 'Refused: you have not consented to it',
};

const indented = (value: unknown) => JSON.stringify(value, null, 2);

export function ToolDetails({ span: { event, result: outcome } }: { span: SpanOf<'tool'> }) {
  const { result, guard, mode, changes } = outcome ?? {};
  return (
    <Body>
      {result?.error && (
        <Notice tone={guard || result.status === 'partial' ? 'warning' : 'danger'} title={guard && GUARDS[guard]}>
          {result.error}
        </Notice>
      )}
      <Part title="Arguments">
        <LongText text={indented(event.arguments)} name="arguments.json" />
      </Part>
      {result?.artifacts?.map(({ id, name }) => (
        <StoredContent key={id} hash={id} name={name} />
      ))}
      {changes?.map((change) => (
        <FileDiff key={change.path} change={change} />
      ))}
      {result && mode && (
        <Part title={`Result, as the model saw it${guard ? '' : ` (${MODES[mode].toLowerCase()})`}`}>
          <LongText text={indented(result)} name="result.json" />
        </Part>
      )}
    </Body>
  );
}
