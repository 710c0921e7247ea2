import type { ObjectRef } from '#shared/workspace/ids.ts';
export function ExportMenu(_props: { target: ObjectRef }) {
  return null;
}
