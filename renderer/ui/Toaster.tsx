import { CircleAlert, CircleCheck } from 'lucide-react';
import { Toaster as Sonner } from 'sonner';

export function Toaster() {
  return (
    <Sonner
      position="bottom-center"
      icons={{ error: <CircleAlert className="text-danger" />, success: <CircleCheck className="text-success" /> }}
      toastOptions={{
        unstyled: true,
        classNames: {
          toast:
            'pointer-events-auto flex w-full items-center gap-2.5 rounded-lg border bg-raised px-3 py-2.5 font-sans text-sm text-ink shadow-float',
          content: 'min-w-0 flex-1 wrap-anywhere',
          description: 'text-xs text-muted',
          actionButton: 'shrink-0 rounded-md px-2 py-1 text-xs font-medium text-accent hover:bg-hover',
        },
      }}
    />
  );
}
