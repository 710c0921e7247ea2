import type { Finding, FindingPlace } from '#shared/conflicts/finding.ts';
import {
  agentNames,
  describePlace,
  goToPlace,
  isQuoted,
  rangeIn,
  SEVERITY_LOOK,
  SOURCE_LABELS,
} from '../conflicts/places.ts';
import { quickFixes } from '../conflicts/quick-fixes.ts';
import { monaco } from '../monaco/monaco.ts';
import type { Editor } from '../monaco/MonacoText.tsx';
import { currentWorkspace } from '../workspace/useWorkspace.ts';

export interface Mark {
  finding: Finding;
  place: FindingPlace;
}

export type OpenFinding = (finding: Finding, dismissing?: boolean) => void;

const COMMAND = 'studio.finding';
const MAX_HOVERED = 3;
const QUOTE_CHARACTERS = 500;

/** Authors' text is shown as text, whatever Markdown it holds. */
const literal = (text: string) =>
  text
    .slice(0, QUOTE_CHARACTERS)
    .replace(/\s+/g, ' ')
    .replace(/[!-/:-@[-`{-~]/g, '\\$&');

function actionsOf({ finding, place }: Mark, open: OpenFinding) {
  const others = finding.places.filter((other) => other !== place);
  return [
    { title: others.length > 0 ? 'Show both side by side' : 'Resolve…', apply: () => open(finding) },
    ...others.map((other) => ({ title: 'Go to the other', apply: () => goToPlace(finding, other) })),
    ...quickFixes(finding, place),
    { title: 'Dismiss…', apply: () => open(finding, true) },
  ];
}

function explain({ finding, place }: Mark): string {
  const workspace = currentWorkspace();
  const heading = [SEVERITY_LOOK[finding.severity].label, SOURCE_LABELS[finding.source]].filter(Boolean).join(' · ');
  const quotes = finding.places
    .filter((other) => other !== place)
    .map((other) => {
      const { name, owner } = describePlace(workspace, other);
      const lead = isQuoted(finding, other) ? 'The other sentence is in' : `> “${literal(other.text)}”`;
      return `${lead} **${literal(name)}**${owner ? `, owned by ${literal(owner)}` : ''}`;
    });
  const where = finding.agents.length > 0 ? ` Arises in ${literal(agentNames(workspace, finding))}.` : '';
  return [`**${heading}.** ${literal(finding.message)}${where}`, ...quotes].join('\n\n');
}

/** The interval and the model stay in the hover, so that the note beside the sentence is short. */
const withoutAside = (message: string) => message.replace(/ \(95%.*$/, '');

/** Underlines findings in one editor, with a hover and quick fixes. The marks follow edits until the next check. */
export function markSentences(editor: Editor, open: OpenFinding) {
  const decorations = editor.createDecorationsCollection();
  let marks: Mark[] = [];

  const marksAt = (model: monaco.editor.ITextModel, range: monaco.IRange) =>
    model === editor.getModel() ? marks.filter((_, index) => decorations.getRange(index)?.intersectRanges(range)) : [];
  const commandsOf = (mark: Mark) =>
    actionsOf(mark, open).map(({ title }, index) => ({ id: COMMAND, title, arguments: [marks.indexOf(mark), index] }));

  const subscriptions = [
    monaco.editor.registerCommand(COMMAND, (_accessor, markIndex: number, actionIndex: number) => {
      const mark = marks[markIndex];
      if (mark) actionsOf(mark, open)[actionIndex]?.apply();
    }),
    monaco.languages.registerHoverProvider('markdown', {
      provideHover(model, position) {
        const hovered = marksAt(model, monaco.Range.fromPositions(position)).slice(0, MAX_HOVERED);
        const links = (mark: Mark) =>
          commandsOf(mark)
            .map(
              (command) =>
                `[${command.title}](command:${COMMAND}?${encodeURIComponent(JSON.stringify(command.arguments))})`,
            )
            .join(' · ');
        return {
          range: hovered[0] && (decorations.getRange(marks.indexOf(hovered[0])) ?? undefined),
          contents: hovered.flatMap((mark) => [
            { value: explain(mark) },
            { value: links(mark), isTrusted: { enabledCommands: [COMMAND] } },
          ]),
        };
      },
    }),
    monaco.languages.registerCodeActionProvider('markdown', {
      provideCodeActions: (model, range) => ({
        actions: marksAt(model, range)
          .slice(0, 1)
          .flatMap(commandsOf)
          .map((command) => ({ title: command.title, kind: 'quickfix', command })),
        dispose() {},
      }),
    }),
  ];

  return {
    show(next: Mark[]): void {
      const model = editor.getModel();
      if (!model) return;
      const text = model.getValue();
      const placed = next.flatMap((mark) => {
        const offsets = rangeIn(text, mark.place);
        return offsets
          ? {
              mark,
              range: monaco.Range.fromPositions(model.getPositionAt(offsets.start), model.getPositionAt(offsets.end)),
            }
          : [];
      });
      marks = placed.map(({ mark }) => mark);
      const conflicting = new Set(
        marks.filter(({ finding }) => finding.severity !== 'warning').map(({ place }) => place.start),
      );
      decorations.set(
        placed.map(({ mark: { finding, place }, range }) => {
          const isConflict = conflicting.has(place.start);
          return {
            range,
            options: {
              inlineClassName: isConflict ? 'mark-conflict' : 'mark-warning',
              stickiness: monaco.editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges,
              overviewRuler: {
                color: { id: isConflict ? 'editorError.foreground' : 'editorWarning.foreground' },
                position: monaco.editor.OverviewRulerLane.Right,
              },
              after:
                finding.source === 'measured'
                  ? { content: ` ${withoutAside(finding.message)} `, inlineClassName: 'mark-note' }
                  : null,
            },
          };
        }),
      );
    },
    dispose(): void {
      for (const subscription of subscriptions) subscription.dispose();
    },
  };
}
