import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import type { ConnectionInput, ConnectionTest } from '#shared/models/connection.ts';
import { api } from '../client/api.ts';
import { toast } from '../ui/toast.ts';

interface Attempt {
  connection: ConnectionInput;
  /** Without it, the connection is only saved. */
  test?: { model?: string };
}

export function canBeUsed({ model, steps }: ConnectionTest): boolean {
  return model !== null && steps.every(({ outcome }) => outcome !== 'failed');
}

/** Saves a connection and tests it. The first model that works becomes the default. Leaving cancels the test. */
export function useConnectionSetup(existingId?: string) {
  const [savedId, setSavedId] = useState(existingId);
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);
  const attempt = useMutation({
    meta: { inlineError: true },
    async mutationFn({ connection, test }: Attempt) {
      const { id } = connection;
      await api.models.saveConnection({ connection, isNew: id !== savedId });
      setSavedId(id);
      if (!test) return null;
      const { signal } = (running.current = new AbortController());
      const result = await api.models.testConnection({ id, ...test }, { signal });
      if (canBeUsed(result) && !(await api.models.overview()).defaultModel) {
        await api.models.setDefault({ model: `${id}/${result.model}` });
        const call = result.steps.at(-1);
        toast[call?.outcome === 'passed' ? 'success' : 'warning'](`${result.model} is now your default model.`, {
          description: call?.detail,
        });
      }
      return result;
    },
  });
  return { attempt, savedId };
}
