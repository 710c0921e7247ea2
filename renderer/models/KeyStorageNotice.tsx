import { useMutation, useQuery } from '@tanstack/react-query';
import { KeyRound } from 'lucide-react';
import { rpc } from '../client/api.ts';
import { Notice } from '../ui/Notice.tsx';
import { Checkbox } from '../ui/Toggles.tsx';

/** Says where keys are kept, and offers the choice where nothing protects them. */
export function KeyStorageNotice() {
  const { data: storage } = useQuery(rpc.models.keyStorage.queryOptions());
  const choose = useMutation(rpc.models.setSaveUnprotected.mutationOptions());
  if (!storage) return null;
  if (storage === 'keychain' || storage === 'memory') {
    return (
      <Notice icon={KeyRound} className="text-xs">
        {storage === 'keychain'
          ? 'Keys are encrypted by this computer’s keychain, and sent only to the address they were entered for.'
          : 'In a browser, keys are held in memory until the studio stops. The desktop app keeps them in the keychain.'}
      </Notice>
    );
  }
  return (
    <Notice tone="warning" className="text-xs">
      This computer has no keychain to protect keys. Unless you choose otherwise, they are forgotten when you quit.
      <Checkbox
        className="mt-1.5 font-medium"
        label="Save keys on disk, unprotected"
        checked={choose.isPending ? choose.variables.save : storage === 'unprotected-file'}
        onChange={(save) => choose.mutate({ save })}
      />
    </Notice>
  );
}
