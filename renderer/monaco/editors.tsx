import { lazy, Suspense } from 'react';
import { Loading } from '../ui/Progress.tsx';
import type { DiffEditorProps } from './MonacoDiff.tsx';
import type { CodeEditorProps } from './MonacoText.tsx';

// Monaco is megabytes, so it loads when the first editor shows.
const MonacoText = lazy(() => import('./MonacoText.tsx'));
const MonacoDiff = lazy(() => import('./MonacoDiff.tsx'));

const placeholder = (className?: string) => (
  <div className={className}>
    <Loading />
  </div>
);

export function CodeEditor(props: CodeEditorProps) {
  return (
    <Suspense fallback={placeholder(props.className)}>
      <MonacoText {...props} />
    </Suspense>
  );
}

export function DiffEditor(props: DiffEditorProps) {
  return (
    <Suspense fallback={placeholder(props.className)}>
      <MonacoDiff {...props} />
    </Suspense>
  );
}
