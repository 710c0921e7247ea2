export function VerdictBadge(_props: { agentId: string }) {
  return null;
}
