import { useMutation } from '@tanstack/react-query';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import { rpc } from '../client/api.ts';
import { Field } from '../ui/Field.tsx';
import { Page } from '../ui/Layout.tsx';
import { ErrorNotice, Notice } from '../ui/Notice.tsx';
import { Loading } from '../ui/Progress.tsx';
import { Connections } from './Connections.tsx';
import { LocalModels } from './LocalModels.tsx';
import { ModelDetails } from './ModelDetails.tsx';
import { ModelPicker } from './ModelPicker.tsx';
import { UsualCap } from './UsualCap.tsx';
import { useModelsOverview } from './useModels.ts';

export function ModelsSettings() {
  const { data: overview, error } = useModelsOverview();
  const setDefault = useMutation(rpc.models.setDefault.mutationOptions());
  if (error) return <ErrorNotice error={error} className="m-6" />;
  if (!overview) return <Loading />;
  const { defaultModel, forcedModel, connections } = overview;
  return (
    <Page>
      {forcedModel && (
        <Notice tone="accent">The studio was started with --model {forcedModel}, so every call uses that model.</Notice>
      )}
      <Field
        label="Default model"
        hint={`Used by every agent whose model is “Default”.${defaultModel ? '' : ' Until you choose one, that is Dry run.'}`}
      >
        <ModelPicker
          inSettings
          value={defaultModel ?? DEFAULT_MODEL}
          onChange={(model) => setDefault.mutate({ model })}
        />
      </Field>
      <Connections connections={connections} />
      <LocalModels overview={overview} />
      <UsualCap saved={overview.cap} />
      {(defaultModel ?? connections[0]) && <ModelDetails />}
    </Page>
  );
}
