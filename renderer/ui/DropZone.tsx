import { Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { cn } from './cn.ts';

interface DropZoneProps {
  label: string;
  hint?: ReactNode;
  accept?: string;
  multiple?: boolean;
  onFiles: (files: File[]) => void;
  className?: string;
}

/** Takes dropped files, and opens the file picker on a click or from the keyboard. */
export function DropZone({ label, hint, accept, multiple, onFiles, className }: DropZoneProps) {
  const [over, setOver] = useState(false);
  const take = (files: FileList | null) => files?.length && onFiles([...files].slice(0, multiple ? undefined : 1));
  return (
    <label
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        take(event.dataTransfer.files);
      }}
      className={cn(
        'relative flex cursor-pointer flex-col items-center gap-1 rounded-lg border border-dashed border-line-strong px-4 py-6 text-center outline-accent hover:bg-hover has-focus-visible:outline-2',
        over && 'border-accent bg-accent-soft',
        className,
      )}
    >
      <Upload className="mb-1 size-5 text-muted" />
      <span className="font-medium">{label}</span>
      {hint && <span className="text-xs text-muted">{hint}</span>}
      <input
        type="file"
        aria-label={label}
        accept={accept}
        multiple={multiple}
        className="sr-only"
        onChange={({ target }) => {
          take(target.files);
          target.value = '';
        }}
      />
    </label>
  );
}
