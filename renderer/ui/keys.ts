const isMac = typeof navigator !== 'undefined' && /Mac/.test(navigator.userAgent);

const KEY_LABELS: Record<string, string> = {
  Mod: isMac ? '⌘' : 'Ctrl',
  Alt: isMac ? '⌥' : 'Alt',
  Shift: isMac ? '⇧' : 'Shift',
  Escape: 'Esc',
  Delete: 'Del',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
};

type Keystroke = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

/** Shortcuts are written like `Mod+Shift+Z`. `Mod` is Command on macOS and Control elsewhere. */
export function matchesShortcut(event: Keystroke, shortcut: string): boolean {
  const parts = shortcut.split(/\+(?=.)/);
  const key = parts.at(-1) ?? '';
  // On macOS, Control with a letter moves the cursor or edits the text.
  const [mod, otherMod] = isMac ? [event.metaKey, event.ctrlKey] : [event.ctrlKey, event.metaKey];
  // Which symbols need Shift depends on the keyboard.
  const isSymbol = /^[^a-z]$/i.test(key);
  return (
    (event.key === ' ' ? 'space' : event.key.toLowerCase()) === key.toLowerCase() &&
    mod === parts.includes('Mod') &&
    !otherMod &&
    event.altKey === parts.includes('Alt') &&
    (isSymbol || event.shiftKey === parts.includes('Shift'))
  );
}

export function shortcutLabels(shortcut: string): string[] {
  return shortcut.split(/\+(?=.)/).map((part) => KEY_LABELS[part] ?? part);
}

/** A plain Enter, and not the one that commits an input method's composition. */
export function isSubmitKey({ nativeEvent: event }: { nativeEvent: KeyboardEvent }): boolean {
  return event.key === 'Enter' && !event.shiftKey && !event.isComposing && event.keyCode !== 229;
}

const TEXT_ENTRIES =
  'input:not([type=checkbox], [type=range], [type=file]), textarea, select, [contenteditable], .monaco-editor';

export function isTextEntry(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest(TEXT_ENTRIES) !== null;
}
