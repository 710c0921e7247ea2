import type { Reasoning } from '#shared/workspace/agent.ts';
export function ReasoningPicker(_props: {
  model: string;
  value: Reasoning | undefined;
  onChange: (level: Reasoning | undefined) => void;
}) {
  return null;
}
