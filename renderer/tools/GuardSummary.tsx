export function GuardSummary(_props: { bundleId: string }) {
  return null;
}
