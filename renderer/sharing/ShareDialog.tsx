export function ShareDialog(_props: {
  kind: 'thread' | 'eval';
  id: string;
  open: boolean;
  onOpenChange: (open: boolean) => void;
}) {
  return null;
}
