import type { Finding } from '#shared/conflicts/finding.ts';
import { api } from '../client/api.ts';
import { NoteDialog } from '../ui/NoteDialog.tsx';

export function DismissDialog({ findings, onClose }: { findings: Finding[]; onClose: () => void }) {
  const only = findings.length === 1 ? findings[0] : undefined;
  return (
    <NoteDialog
      title={only ? 'Dismiss this finding' : `Dismiss ${findings.length} findings`}
      description={only?.message ?? 'One reason is saved for them all. Each can be restored on its own.'}
      label={only ? 'Why is this not a problem?' : 'Why are these not problems?'}
      hint="A dismissal is saved in the workspace, and lapses when either sentence changes."
      action="Dismiss"
      onSubmit={(reason) => api.conflicts.dismiss({ findings, reason })}
      onClose={onClose}
    />
  );
}
