export function TrustPrompt() {
  return null;
}
