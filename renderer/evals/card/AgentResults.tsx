export function AgentResults(_props: { agentId: string }) {
  return null;
}
