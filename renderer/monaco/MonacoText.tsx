import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { cn } from '../ui/cn.ts';
import { BASE_OPTIONS, monaco } from './monaco.ts';

export type Editor = monaco.editor.IStandaloneCodeEditor;

export interface CodeEditorProps {
  label: string;
  value: string;
  /** Without it, the text is read-only. */
  onChange?: (value: string) => void;
  language?: 'markdown' | 'javascript' | 'yaml' | 'plaintext';
  placeholder?: string;
  onReady?: (editor: Editor) => void;
  /** Must give it a height. */
  className?: string;
}

/** Changes only the part that differs, so the cursor, the marks and the undo history stay. */
function bringUpToDate(model: monaco.editor.ITextModel, next: string): void {
  const current = model.getValue();
  if (current === next) return;
  const shorter = Math.min(current.length, next.length);
  let start = 0;
  while (start < shorter && current[start] === next[start]) start++;
  if (/[\uD800-\uDBFF]/.test(current[start - 1] ?? '')) start--;
  let tail = 0;
  while (tail < shorter - start && current.at(-1 - tail) === next.at(-1 - tail)) tail++;
  if (tail > 0 && /[\uDC00-\uDFFF]/.test(current.at(-tail) ?? '')) tail--;
  const range = monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(current.length - tail));
  model.pushStackElement();
  model.pushEditOperations([], [{ range, text: next.slice(start, next.length - tail) }], () => null);
  model.pushStackElement();
}

export default function MonacoText({
  label,
  value,
  onChange,
  language = 'markdown',
  placeholder,
  onReady,
  className,
}: CodeEditorProps) {
  const container = useRef<HTMLDivElement>(null);
  const isSyncing = useRef(false);
  const [editor, setEditor] = useState<Editor>();
  const changed = useEffectEvent((text: string) => !isSyncing.current && onChange?.(text));
  const ready = useEffectEvent((created: Editor) => onReady?.(created));
  const firstValue = useEffectEvent(() => value);

  useEffect(() => {
    if (!container.current) return;
    const model = monaco.editor.createModel(firstValue(), language);
    // Offsets must mean the same here as in the engine, on Windows too.
    model.setEOL(monaco.editor.EndOfLineSequence.LF);
    model.updateOptions({ bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false } });
    const created = monaco.editor.create(container.current, { ...BASE_OPTIONS, model, wordBasedSuggestions: 'off' });
    model.onDidChangeContent(() => changed(model.getValue()));
    setEditor(created);
    ready(created);
    return () => {
      created.dispose();
      model.dispose();
    };
  }, [language]);

  const readOnly = !onChange;
  useEffect(
    () => editor?.updateOptions({ ariaLabel: label, placeholder, readOnly }),
    [editor, label, placeholder, readOnly],
  );

  useEffect(() => {
    const model = editor?.getModel();
    if (!model) return;
    isSyncing.current = true;
    bringUpToDate(model, value);
    isSyncing.current = false;
  }, [editor, value]);

  return <div ref={container} className={cn('min-h-0 min-w-0 overflow-hidden', className)} />;
}
