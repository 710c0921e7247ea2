import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { navigate } from '../client/route.ts';
import { IconButton } from '../ui/Button.tsx';
import { ScreenHeader } from '../ui/Layout.tsx';
import { type Flow, FLOWS } from './flows.ts';

export function FlowHeader({ flow, detail, children }: { flow: Flow; detail?: string; children?: ReactNode }) {
  const back = (
    <IconButton label="All imports" icon={ArrowLeft} size="sm" onClick={() => navigate({ screen: 'import' })} />
  );
  return (
    <ScreenHeader title={FLOWS[flow].title} leading={back} actions={children}>
      {detail && <span className="min-w-0 flex-1 truncate text-muted">{detail}</span>}
    </ScreenHeader>
  );
}
