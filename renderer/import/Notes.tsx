import { Notice } from '../ui/Notice.tsx';
import type { Tone } from '../ui/tone.ts';

export function Notes({ notes, title, tone }: { notes: string[]; title?: string; tone?: Tone }) {
  if (notes.length === 0) return null;
  return (
    <Notice title={title} tone={tone}>
      <ul className="flex flex-col gap-0.5">
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </Notice>
  );
}
