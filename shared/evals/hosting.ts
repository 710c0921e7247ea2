/** Names that a hosted release's callers depend on. The Releases screen shows them too. */
export const HOSTING = {
  tokenVariable: 'BUNDLE_STUDIO_HOST_TOKEN',
  contextHeader: 'Bundle-Studio-Context',
  approvalTool: 'request_approval',
  questionTool: 'ask_user',
} as const;
