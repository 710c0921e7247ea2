export function WorkspaceEditing() {
  return null;
}
