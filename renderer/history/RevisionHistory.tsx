import type { ObjectRef } from '#shared/workspace/ids.ts';
export function RevisionHistory(_props: { target: ObjectRef }) {
  return null;
}
