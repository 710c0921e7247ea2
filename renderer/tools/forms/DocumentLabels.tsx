import { skipToken, useQuery } from '@tanstack/react-query';
import type { DataFile } from '#shared/api/tools.ts';
import type { ToolDefinition } from '#shared/workspace/tools.ts';
import { rpc } from '../../client/api.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Select } from '../../ui/Select.tsx';
import { ListInput } from '../controls/inputs.tsx';
import { labelValues, withLabel } from '../labels.ts';
import { unlessEmpty, withKey, withKeyRenamed } from '../records.ts';
import type { FormProps } from './form.ts';
import { EVERYBODY } from '#shared/tools/context.ts';

/** Undefined while they load, and for a tool of another kind. */
export function useDocuments(tool: ToolDefinition, bundleId: string): DataFile[] | undefined {
  const input = tool.kind === 'knowledge' ? { bundleId, folder: tool.folder, asDocuments: true } : skipToken;
  return useQuery(rpc.tools.files.queryOptions({ input })).data;
}

export function LabelInputs({ tool, set, file: { name, labels } }: FormProps<'knowledge'> & { file: DataFile }) {
  return Object.keys({ ...tool.filter, ...tool.bind }).map((key) => (
    <ListInput
      key={key}
      aria-label={`${key} of ${name}`}
      title="Separate several values with commas"
      placeholder={
        labelValues(labels?.[key]).join(', ') ||
        (tool.bind?.[key] === undefined ? `Any ${key}` : `Whose, or ${EVERYBODY}`)
      }
      className="h-7 w-32 text-xs"
      value={labelValues(tool.labels?.[name]?.[key])}
      onChange={(values) => set({ labels: withLabel(tool.labels, name, key, values) })}
    />
  ));
}

export function LabelsWithoutDocument({ tool, address, set }: FormProps<'knowledge'>) {
  const names = useDocuments(tool, address.bundleId)?.map(({ name }) => name);
  const { labels = {} } = tool;
  const unlabelled = names?.filter((name) => !labels[name]) ?? [];
  const strays = Object.keys(labels).filter((name) => names && !names.includes(name));
  return strays.map((name) => {
    const action = (
      <>
        {unlabelled.length > 0 && (
          <Select
            aria-label={`Document for the labels of ${name}`}
            className="w-44 shrink-0"
            value=""
            options={[{ value: '', label: 'Give them to…' }, ...unlabelled.map((value) => ({ value, label: value }))]}
            onChange={(heir) => set({ labels: withKeyRenamed(labels, name, heir) })}
          />
        )}
        <Button onClick={() => set({ labels: unlessEmpty(withKey(labels, name, undefined)) })}>Drop them</Button>
      </>
    );
    return (
      <Notice key={name} tone="warning" action={action}>
        There are labels for {name}, which is gone. If it was renamed, every agent now sees it.
      </Notice>
    );
  });
}
