import { monaco } from '../monaco/monaco.ts';
import type { Editor } from '../monaco/MonacoText.tsx';

export interface Names {
  tools: { name: string; bundle: string; description: string }[];
  parameters: string[];
}

const MIN_TYPED = 3;

/** Completes tool names, and parameters after `{{`. In running prose it waits for an underscore or Ctrl+Space, to stay out of the way. */
export function completeNames(editor: Editor, names: () => Names): monaco.IDisposable {
  const { CompletionItemKind, CompletionTriggerKind } = monaco.languages;
  editor.updateOptions({ quickSuggestions: false, acceptSuggestionOnEnter: 'on', suggest: { showWords: false } });
  const typedBefore = ({ lineNumber, column }: monaco.IPosition) =>
    editor.getModel()?.getValueInRange(new monaco.Range(lineNumber, Math.max(1, column - 80), lineNumber, column)) ??
    '';

  return monaco.languages.registerCompletionItemProvider('markdown', {
    triggerCharacters: ['`', '{', '_'],
    provideCompletionItems(model, position, context) {
      if (model !== editor.getModel()) return null;
      const before = typedBefore(position);
      const [, opener = '', word = ''] = /(\{\{|`)?([\w.-]*)$/.exec(before) ?? [];
      const range = monaco.Range.fromPositions(position.delta(0, -word.length), position);
      const next = model.getValueInRange(monaco.Range.fromPositions(position, position.delta(0, 1)));
      if (opener === '{{') {
        const closer = next === '}' ? '' : '}}';
        return {
          suggestions: names().parameters.map((label) => ({
            label,
            range,
            insertText: label + closer,
            kind: CompletionItemKind.Variable,
          })),
        };
      }
      const isClosingTick = opener === '`' && before.split('`').length % 2 === 1;
      const isUnasked =
        context.triggerKind === CompletionTriggerKind.TriggerCharacter && !opener && word.length < MIN_TYPED;
      if (isClosingTick || isUnasked) return null;
      const closer = opener && next !== '`' ? '`' : '';
      return {
        suggestions: names().tools.map(({ name, bundle, description }, index) => ({
          label: { label: name, description: bundle },
          documentation: description,
          sortText: String(index).padStart(4, '0'),
          range,
          insertText: name + closer,
          kind: CompletionItemKind.Function,
        })),
      };
    },
  });
}
