import { toast } from 'sonner';
import { messageOf } from '#shared/errors.ts';

export { toast };

export function showError(error: unknown): void {
  const message = messageOf(error);
  toast.error(message, { id: message, duration: 10_000 });
}
