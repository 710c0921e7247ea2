export function ParametersEditor(_props: { bundleId: string }) {
  return null;
}
