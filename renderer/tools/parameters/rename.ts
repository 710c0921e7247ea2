import { fillDeep } from '#shared/config/fill.ts';
import { canonicalJson } from '#shared/json.ts';
import type { Edit, Field } from '#shared/workspace/edits.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import type { Case } from '#shared/workspace/suite.ts';
import type { BundleUse } from '#shared/workspace/uses.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';
import { unlessEmpty, withKey, withKeyRenamed } from '../records.ts';

interface Sources extends Pick<Workspace, 'agents' | 'bundles'> {
  /** Those of the parameter's bundle. */
  cases: Case[];
}

/** Renames a parameter wherever it is used or given a value. With no new name, removes it and its values. */
export function parameterEdits(
  { agents, bundles, cases }: Sources,
  bundleId: string,
  from: string,
  to?: string,
): Edit[] {
  const inRecord = <T>(record: Record<string, T>) =>
    to ? withKeyRenamed(record, from, to) : withKey(record, from, undefined);
  const inUses = (uses: BundleUse[]) =>
    uses.map((use) => (use.use === bundleId && use.with ? { ...use, with: unlessEmpty(inRecord(use.with)) } : use));
  const inText = <T>(value: T) => (to ? fillDeep(value, { [from]: `{{${to}}}` }) : value);
  // A case keeps its condition on a removed parameter: without it, the case would run for agents it is not meant for.
  const inCases = (all: Case[]) => all.map((each) => (to && each.when ? { ...each, when: inRecord(each.when) } : each));
  const set = <T>(target: ObjectRef, field: Field, before: T, change: (before: T) => T): Edit[] => {
    const value = change(before);
    return canonicalJson(value) === canonicalJson(before)
      ? []
      : [{ op: 'set', target, field, value, base: { value: before } }];
  };
  return [
    ...agents.flatMap(({ id, bundles: uses }) => set({ kind: 'agent', id }, 'bundles', uses, inUses)),
    ...bundles.flatMap(({ id, tools, parameters, instructions, summary }) => {
      const target = { kind: 'bundle', id } as const;
      if (id !== bundleId) {
        return set(target, 'tools', tools, (all) =>
          all.map((tool) => (tool.kind === 'subagent' ? { ...tool, bundles: inUses(tool.bundles) } : tool)),
        );
      }
      return [
        ...set(target, 'parameters', parameters, inRecord),
        ...set(target, 'instructions', instructions, inText),
        ...set(target, 'summary', summary, inText),
        ...set(target, 'tools', tools, inText),
        ...set(target, 'cases', cases, inCases),
      ];
    }),
  ];
}
