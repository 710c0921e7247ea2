import { useQuery } from '@tanstack/react-query';
import { ChevronRight, Trash2 } from 'lucide-react';
import { formatAge } from '#shared/format.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { objectKey } from '#shared/workspace/workspace.ts';
import { rpc } from '../client/api.ts';
import { navigate } from '../client/route.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { ListButton } from '../ui/Layout.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { closeDialog, openDialog } from '../workspace/dialogs.ts';
import { KindIcon } from '../workspace/KindIcon.tsx';
import { RevisionHistory } from './RevisionHistory.tsx';

/** For an object that the editor cannot open, because it is broken or deleted. */
export function HistoryDialog({ target }: { target: ObjectRef }) {
  const showOnCanvas = () => {
    closeDialog();
    navigate({ screen: 'canvas', select: target });
  };
  return (
    <Dialog open onOpenChange={closeDialog} size="xl" title={`History of the ${target.kind} “${target.id}”`}>
      <div className="flex h-[62vh] overflow-hidden rounded-lg border">
        <RevisionHistory target={target} onRestored={showOnCanvas} />
      </div>
    </Dialog>
  );
}

export function DeletedDialog() {
  const { data: deleted, error } = useQuery(rpc.workspace.deleted.queryOptions({ gcTime: 0 }));
  return (
    <Dialog
      open
      onOpenChange={closeDialog}
      size="sm"
      title="Deleted agents and bundles"
      description="Choose one to see what it held and restore it."
    >
      <ErrorNotice error={error} />
      {deleted?.length === 0 && <EmptyState icon={Trash2} title="Nothing has been deleted" />}
      <ul className="-mx-2 empty:hidden">
        {deleted?.map(({ target, time }) => (
          <li key={objectKey(target)}>
            <ListButton onClick={() => openDialog({ purpose: 'history', target })}>
              <KindIcon kind={target.kind} />
              <span className="min-w-0 flex-1 truncate font-medium">{target.id}</span>
              <span className="text-xs text-muted">
                {target.kind}, deleted {formatAge(time)}
              </span>
              <ChevronRight className="text-faint" />
            </ListButton>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
