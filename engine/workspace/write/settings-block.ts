import type { JsonObject } from '#shared/json.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { mainFile, OBJECT_KINDS } from '#shared/workspace/object-kinds.ts';
import { frontMatterOf, splitAgentFile } from '../read/agent-file.ts';
import { YamlSource } from '../read/yaml-source.ts';
import type { Transaction } from './transaction.ts';
import { patchYaml } from './yaml-patch.ts';

/** An object's settings, whether they are an agent's front matter or a whole bundle.yaml. */
interface SettingsBlock {
  source: YamlSource;
  /** Changes these keys and leaves the others. An undefined value removes its key. */
  update: (fields: JsonObject) => YamlSource;
}

export function settingsOf(tx: Transaction, ref: ObjectRef): SettingsBlock {
  const file = mainFile(ref);
  const text = tx.readText(file) ?? '';
  const parts = OBJECT_KINDS[ref.kind].hasFrontMatter ? splitAgentFile(file, text) : undefined;
  const source = parts ? frontMatterOf(file, parts) : new YamlSource(file, text);
  return {
    source,
    update(fields) {
      const next = patchYaml(source, { ...(source.value as JsonObject), ...fields });
      if (next === source) return next;
      const { opening, closing, body } = parts ?? {};
      tx.writeText(file, parts ? `${opening || '---\n'}${next.text}${closing || '---\n'}${body}` : next.text);
      return next;
    },
  };
}
