import { shortcutLabels } from './keys.ts';

export function Kbd({ shortcut }: { shortcut: string }) {
  return (
    <span aria-hidden className="inline-flex shrink-0 gap-0.5">
      {shortcutLabels(shortcut).map((label) => (
        <kbd
          key={label}
          className="min-w-4.5 rounded border bg-sunken px-1 text-center font-sans text-2xs font-normal text-muted"
        >
          {label}
        </kbd>
      ))}
    </span>
  );
}
