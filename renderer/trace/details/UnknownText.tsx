import { useMutation } from '@tanstack/react-query';
import { api } from '../../client/api.ts';
import { Button } from '../../ui/Button.tsx';
import { fromBase64 } from '../../ui/files.ts';
import { CodeBlock } from '../../ui/Layout.tsx';
import { inUtf8 } from '../../workspace/choose-encoding.ts';

/** A stored text file that is not UTF-8, shown once the user has said what it is. */
export function UnknownText({ hash, name, maxLength }: { hash: string; name: string; maxLength: number }) {
  const read = useMutation({
    async mutationFn() {
      const stored = new File([fromBase64((await api.threads.download({ hash })).base64)], name);
      const [converted] = (await inUtf8([stored])) ?? [];
      return converted && converted !== stored ? (await converted.text()).slice(0, maxLength) : null;
    },
  });
  if (read.data) return <CodeBlock className="max-h-72">{read.data}</CodeBlock>;
  return (
    <Button size="sm" className="self-start" onClick={() => read.mutate()}>
      Not UTF-8: choose its encoding…
    </Button>
  );
}
