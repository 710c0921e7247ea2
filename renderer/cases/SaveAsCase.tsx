export function SaveAsCase(_props: { threadId: string }) {
  return null;
}
