import { useQuery } from '@tanstack/react-query';
import { plural } from '#shared/format.ts';
import { recordingsFolder } from '#shared/tools/data-paths.ts';
import { paths } from '#shared/workspace/paths.ts';
import { rpc } from '../../client/api.ts';
import { Button } from '../../ui/Button.tsx';
import { Section } from '../../ui/Layout.tsx';
import { removeData } from '../controls/DataFiles.tsx';

export function Recordings({ bundleId, name }: { bundleId: string; name: string }) {
  const path = recordingsFolder(bundleId, name);
  const folder = path.slice(paths.bundleFolder(bundleId).length + 1);
  const { data: files = [] } = useQuery(rpc.tools.files.queryOptions({ input: { bundleId, folder } }));
  const count = plural(files.length, 'recorded call');
  return (
    <Section
      title="Recordings"
      hint="Record reads in a thread or under Try it. Evals then replay them for the same arguments."
      actions={
        files.length > 0 && (
          <Button size="sm" onClick={() => removeData(path, count)}>
            Remove all
          </Button>
        )
      }
    >
      <p className="text-muted">{files.length > 0 ? count : 'None yet, so evals read live.'}</p>
    </Section>
  );
}
