import { SECONDS } from '#shared/tools/contracts.ts';
import { CodeEditor } from '../../monaco/editors.tsx';
import { Section } from '../../ui/Layout.tsx';
import { SecondsField } from './Behaviour.tsx';
import type { FormProps } from './form.ts';

export function ScriptForm({ tool, set }: FormProps<'script'>) {
  return (
    <Section title="Code" hint="JavaScript. The input is in args; return the result. It has no files and no network.">
      <CodeEditor
        label="Code"
        language="javascript"
        className="h-56 overflow-hidden rounded-lg border"
        value={tool.code}
        onChange={(code) => set({ code })}
      />
      <div className="max-w-48">
        <SecondsField
          label="Time limit"
          fallback={SECONDS.script}
          value={tool.timeout}
          onChange={(timeout) => set({ timeout })}
        />
      </div>
    </Section>
  );
}
