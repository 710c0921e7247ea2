import * as monaco from 'monaco-editor/editor';
// `features/suggest` registers only inline completions, and not the list.
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codeEditor/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/contextmenu/register';
import 'monaco-editor/features/diffEditor/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/placeholderText/register';
import 'monaco-editor/features/readOnlyMessage/register';
import 'monaco-editor/features/snippet/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/languages/definitions/javascript/register';
import 'monaco-editor/languages/definitions/markdown/register';
import 'monaco-editor/languages/definitions/yaml/register';
import { useIsDark } from '../ui/theme.ts';
import './widgets.css';

export { monaco };

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

// Monaco starts its chords with this key. Unbound, it reaches the palette.
monaco.editor.addKeybindingRule({ keybinding: monaco.KeyMod.CtrlCmd | monaco.KeyCode.KeyK, command: null });

/** Monaco takes only hex colours, so the tokens are read back from the page. */
function token(name: string, alpha = ''): string {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.style.color = `var(--color-${name})`;
  const channels = getComputedStyle(probe).color.match(/[\d.]+/g) ?? [];
  probe.remove();
  return `#${channels
    .slice(0, 3)
    .map((channel) => Number(channel).toString(16).padStart(2, '0'))
    .join('')}${alpha}`;
}

function followTheme(isDark: boolean): void {
  const rule = (names: string, color: string, fontStyle?: string) =>
    names.split(' ').map((name) => ({ token: name, foreground: token(color), fontStyle }));
  monaco.editor.defineTheme('studio', {
    base: isDark ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      ...rule('', 'ink'),
      ...rule('keyword.md strong', 'ink', 'bold'),
      ...rule('emphasis', 'ink', 'italic'),
      ...rule('keyword variable type number string.link', 'accent'),
      ...rule('comment', 'faint'),
      ...rule('string', 'muted'),
    ],
    colors: {
      'editor.background': token('surface'),
      'editor.foreground': token('ink'),
      'editor.placeholder.foreground': token('faint'),
      'editor.selectionBackground': token('accent', '40'),
      'editorLineNumber.foreground': token('faint'),
      'editorLineNumber.activeForeground': token('ink'),
      'editorCursor.foreground': token('accent'),
      'editorError.foreground': token('danger'),
      'editorWarning.foreground': token('warning'),
      'editorWidget.background': token('raised'),
      'editorWidget.border': token('line-strong'),
      'diffEditor.insertedLineBackground': token('success', '12'),
      'diffEditor.insertedTextBackground': token('success', '22'),
      'diffEditor.removedLineBackground': token('danger', '12'),
      'diffEditor.removedTextBackground': token('danger', '22'),
      'diffEditor.diagonalFill': token('line'),
      'list.activeSelectionBackground': token('accent-soft'),
      'list.activeSelectionForeground': token('ink'),
      'list.focusHighlightForeground': token('accent'),
      'list.highlightForeground': token('accent'),
      'list.hoverBackground': token('accent-soft'),
      'menu.background': token('raised'),
      'menu.foreground': token('ink'),
      'menu.border': token('line-strong'),
      'menu.separatorBackground': token('line'),
      'textLink.foreground': token('accent'),
      'scrollbar.shadow': '#00000000',
      focusBorder: '#00000000',
    },
  });
  monaco.editor.setTheme('studio');
}

followTheme(useIsDark.getState());
useIsDark.subscribe(followTheme);

const FONT = getComputedStyle(document.documentElement).getPropertyValue('--font-mono');
void document.fonts.load(`13px ${FONT}`).then(() => monaco.editor.remeasureFonts());

export const BASE_OPTIONS = {
  automaticLayout: true,
  fontFamily: FONT,
  fontSize: 13,
  lineHeight: 22,
  wordWrap: 'on',
  minimap: { enabled: false },
  lineNumbersMinChars: 4,
  lineDecorationsWidth: 16,
  padding: { top: 14, bottom: 14 },
  scrollBeyondLastLine: false,
  renderLineHighlight: 'none',
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  guides: { indentation: false },
  matchBrackets: 'never',
  bracketPairColorization: { enabled: false },
  fixedOverflowWidgets: true,
  // Tab moves on, as everywhere else, so the editor is no keyboard trap.
  tabFocusMode: true,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, alwaysConsumeMouseWheel: false },
  unicodeHighlight: { ambiguousCharacters: false, nonBasicASCII: false },
  unusualLineTerminators: 'off',
  // A plain text area works with every input method and screen reader.
  editContext: false,
} satisfies monaco.editor.IEditorOptions & monaco.editor.IStandaloneEditorConstructionOptions;
