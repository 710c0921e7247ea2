import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '#shared/errors.ts';
import { Button } from './Button.tsx';
import { EmptyState } from './EmptyState.tsx';

/** Keeps a fault in one screen from blanking the window. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    if (!this.state.error) return this.props.children;
    const retry = <Button onClick={() => this.setState({ error: undefined })}>Try again</Button>;
    return (
      <EmptyState icon={CircleAlert} title="This screen ran into a problem" action={retry}>
        {messageOf(this.state.error)}
      </EmptyState>
    );
  }
}
