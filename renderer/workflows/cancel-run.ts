import { api } from '../client/api.ts';
import { showError } from '../ui/toast.ts';
import { askFirst } from '../workspace/QuestionDialog.tsx';

/** A run may hold days of work, and cannot be taken up again. */
export async function cancelRun(id: string): Promise<void> {
  const description = 'It cannot be resumed, and what it has done outside stays done.';
  const question = { title: 'Cancel this run?', description, items: [], refusal: 'Keep it' };
  if (await askFirst({ ...question, answers: ['Cancel the run'] })) await api.jobs.cancel({ id }).catch(showError);
}
