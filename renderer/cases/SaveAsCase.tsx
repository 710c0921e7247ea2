import { useMutation } from '@tanstack/react-query';
import { ListPlus } from 'lucide-react';
import { api } from '../client/api.ts';
import { navigate } from '../client/route.ts';
import { Button } from '../ui/Button.tsx';
import { toast } from '../ui/toast.ts';
import { changeWorkspace } from '../workspace/applyEdits.ts';
import { currentWorkspace, nameOf } from '../workspace/useWorkspace.ts';

export function SaveAsCase({ threadId }: { threadId: string }) {
  const save = useMutation({
    mutationFn: () => changeWorkspace(() => api.evals.caseFromThread({ thread: threadId })),
    onSuccess: ({ target, case: { id } }) =>
      toast.success(`Added to the cases of ${nameOf(currentWorkspace(), target)}`, {
        duration: 8000,
        action: {
          label: 'Edit its checks',
          onClick: () => navigate({ screen: 'editor', target, tab: 'cases', case: id }),
        },
      }),
  });
  return (
    <Button variant="ghost" icon={ListPlus} busy={save.isPending} onClick={() => save.mutate()}>
      Save as case
    </Button>
  );
}
