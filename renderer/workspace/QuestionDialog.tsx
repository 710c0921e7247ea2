import { create } from 'zustand';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';

interface Question<Answer extends string = string> {
  title: string;
  description: string;
  /** Listed below the description. */
  items: string[];
  /** The buttons beside Cancel, the main one last. */
  answers: Answer[];
  /** In place of “Cancel”, where that could be read as a yes. */
  refusal?: string;
}

const useQuestion = create<(Question & { answer: (given?: string) => void }) | null>(() => null);

/** For a change that would lose something. Undefined if the user cancels. */
export function askFirst<const Answer extends string>(question: Question<Answer>): Promise<Answer | undefined> {
  useQuestion.getState()?.answer();
  return new Promise((resolve) => {
    const answer = (given?: string) => {
      useQuestion.setState(null, true);
      resolve(question.answers.find((one) => one === given));
    };
    useQuestion.setState({ ...question, answer }, true);
  });
}

export function QuestionDialog() {
  const question = useQuestion();
  if (!question) return null;
  const { title, description, items, answers, answer, refusal = 'Cancel' } = question;
  const footer = (
    <>
      <Button onClick={() => answer()}>{refusal}</Button>
      {answers.map((one) => (
        <Button key={one} variant={one === answers.at(-1) ? 'primary' : 'secondary'} onClick={() => answer(one)}>
          {one}
        </Button>
      ))}
    </>
  );
  return (
    <Dialog open onOpenChange={() => answer()} title={title} description={description} footer={footer}>
      {items.length > 0 && (
        <ul tabIndex={0} className="max-h-60 divide-y overflow-y-auto rounded-lg border outline-none *:px-3 *:py-1.5">
          {items.map((item) => (
            <li key={item} className="wrap-anywhere">
              {item}
            </li>
          ))}
        </ul>
      )}
    </Dialog>
  );
}
