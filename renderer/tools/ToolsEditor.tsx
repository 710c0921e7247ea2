export function ToolsEditor(_props: { bundleId: string }) {
  return null;
}
