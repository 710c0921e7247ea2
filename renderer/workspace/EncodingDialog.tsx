import { useMemo, useState } from 'react';
import { ENCODINGS, isText, strictText } from '#shared/encoding.ts';
import { plural } from '#shared/format.ts';
import { Button } from '../ui/Button.tsx';
import { cn } from '../ui/cn.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { CodeBlock } from '../ui/Layout.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Checkbox } from '../ui/Toggles.tsx';
import type { EncodingQuestion } from './choose-encoding.ts';

const SHOWN_LINES = 5;
const BEYOND_ASCII = /[^\p{ASCII}]/u;

/** The first lines in which encodings differ, each from just before its first such letter. */
function telling(text: string): string[] {
  const start = text.slice(Math.max(0, text.search(BEYOND_ASCII) - 200)).slice(0, 20_000);
  const lines = start.split(/[\r\n]+/);
  const differing = lines.filter((line) => BEYOND_ASCII.test(line));
  return (differing.length > 0 ? differing : lines).slice(0, SHOWN_LINES).map((line) => {
    const at = line.search(BEYOND_ASCII);
    return (at > 40 ? `…${line.slice(at - 24)}` : line).slice(0, 200);
  });
}

/** Every encoding in which the whole file is valid. None is preferred: the reader can tell, and a program cannot. */
function validReadings(bytes: Uint8Array) {
  // Nearly any bytes are valid UTF-16, which gives Chinese-looking nonsense. Real UTF-16 text has line ends or spaces.
  const isPlausible = (encoding: string, text: string) => !encoding.startsWith('utf-16') || /[\n\r ,]/.test(text);
  return Object.entries(ENCODINGS).flatMap(([encoding, label]) => {
    const text = strictText(bytes, encoding);
    return isText(text) && isPlausible(encoding, text) ? [{ encoding, label, lines: telling(text) }] : [];
  });
}

export function EncodingDialog({ name, bytes, others, answer }: EncodingQuestion) {
  const readings = useMemo(() => validReadings(bytes), [bytes]);
  const [chosen, setChosen] = useState<(typeof readings)[number]>();
  const [isForAll, setForAll] = useState(true);
  const footer = (
    <>
      {others > 0 && (
        <div className="mr-auto">
          <Checkbox label={`Also for ${plural(others, 'other file')}`} checked={isForAll} onChange={setForAll} />
        </div>
      )}
      <Button onClick={() => answer()}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!chosen}>
        Use this encoding
      </Button>
    </>
  );
  return (
    <Dialog
      open
      size="lg"
      title={`Which encoding is ${name} in?`}
      description="It is not UTF-8, and does not say what it is. Choose the one in which it reads right."
      footer={footer}
      onOpenChange={() => answer()}
      onSubmit={() => chosen && answer({ encoding: chosen.encoding, isForAll })}
    >
      {readings.length === 0 && <Notice tone="danger">It is not text in any of the usual encodings.</Notice>}
      <div
        role="radiogroup"
        aria-label="Encoding"
        className="max-h-80 divide-y overflow-y-auto rounded-lg border empty:hidden"
      >
        {readings.map((reading) => (
          <label
            key={reading.encoding}
            className={cn(
              'flex cursor-pointer items-center gap-2.5 px-3 py-1.5',
              reading === chosen ? 'bg-accent-soft' : 'hover:bg-hover',
            )}
          >
            <input
              type="radio"
              name="encoding"
              className="size-3.5 shrink-0 accent-accent-solid"
              checked={reading === chosen}
              onChange={() => setChosen(reading)}
            />
            <span className="w-56 shrink-0">
              {reading.label} <span className="text-xs text-muted">{reading.encoding}</span>
            </span>
            <bdi className="min-w-0 truncate font-mono text-xs">{reading.lines[0]}</bdi>
          </label>
        ))}
      </div>
      {readings.length > 0 && (
        <section aria-label="Preview" className="*:h-28">
          <CodeBlock>{chosen?.lines.join('\n') ?? 'Choose one to see more of the file.'}</CodeBlock>
        </section>
      )}
    </Dialog>
  );
}
