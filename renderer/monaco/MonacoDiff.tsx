import { useEffect, useRef } from 'react';
import { cn } from '../ui/cn.ts';
import { BASE_OPTIONS, monaco } from './monaco.ts';

export interface DiffEditorProps {
  label: string;
  before: string;
  after: string;
  language?: 'markdown' | 'javascript' | 'yaml' | 'plaintext';
  /** One column instead of two. */
  inline?: boolean;
  /** Must give it a height. */
  className?: string;
}

export default function MonacoDiff({
  label,
  before,
  after,
  language = 'markdown',
  inline,
  className,
}: DiffEditorProps) {
  const container = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!container.current) return;
    const editor = monaco.editor.createDiffEditor(container.current, {
      ...BASE_OPTIONS,
      readOnly: true,
      renderSideBySide: !inline,
      useInlineViewWhenSpaceIsLimited: false,
      renderOverviewRuler: false,
      renderGutterMenu: false,
      renderMarginRevertIcon: false,
      glyphMargin: false,
      ignoreTrimWhitespace: false,
      hideUnchangedRegions: { enabled: true, minimumLineCount: 12 },
    });
    const original = monaco.editor.createModel(before, language);
    const modified = monaco.editor.createModel(after, language);
    const view = editor.createViewModel({ original, modified });
    editor.setModel(view);
    editor.getOriginalEditor().updateOptions({ ariaLabel: `${label}, before` });
    editor.getModifiedEditor().updateOptions({ ariaLabel: `${label}, after` });
    return () => {
      for (const part of [editor, view, original, modified]) part.dispose();
    };
  }, [label, before, after, language, inline]);
  return <div ref={container} className={cn('min-h-0 min-w-0 overflow-hidden', className)} />;
}
