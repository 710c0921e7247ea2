export function TaskCardsEditor(_props: { agentId: string }) {
  return null;
}
