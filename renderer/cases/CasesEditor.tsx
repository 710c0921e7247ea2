import type { ObjectRef } from '#shared/workspace/ids.ts';
export function CasesEditor(_props: { target: ObjectRef }) {
  return null;
}
