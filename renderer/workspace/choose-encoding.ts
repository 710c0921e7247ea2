import { create } from 'zustand';
import { hasTextEnding, isText, needsEncoding, strictText } from '#shared/encoding.ts';
import { api } from '../client/api.ts';
import { fromBase64, toBase64 } from '../ui/files.ts';
import { applyEdits } from './applyEdits.ts';

export interface EncodingQuestion {
  name: string;
  bytes: Uint8Array;
  /** How many more files wait for an answer. */
  others: number;
  answer: (choice?: { encoding: string; isForAll: boolean }) => void;
}

export const useEncodingQuestion = create<EncodingQuestion | null>(() => null);

function ask(question: Omit<EncodingQuestion, 'answer'>): Promise<Parameters<EncodingQuestion['answer']>[0]> {
  useEncodingQuestion.getState()?.answer();
  return new Promise((resolve) => {
    const answer: EncodingQuestion['answer'] = (choice) => {
      useEncodingQuestion.setState(null, true);
      resolve(choice);
    };
    useEncodingQuestion.setState({ ...question, answer }, true);
  });
}

async function bytesNeedingEncoding(name: string, content: Blob): Promise<Uint8Array | undefined> {
  if (!hasTextEnding(name)) return undefined;
  const bytes = new Uint8Array(await content.arrayBuffer());
  return needsEncoding(name, bytes) ? bytes : undefined;
}

/** For a file that keeps its bytes. `encoding` is absent if it needs none, and the whole is if the user cancels. */
export async function chooseEncoding(file: File): Promise<{ encoding?: string } | undefined> {
  const bytes = await bytesNeedingEncoding(file.name, file);
  return bytes ? ask({ name: file.name, bytes, others: 0 }) : {};
}

/** The files, with text that needs an encoding turned into UTF-8 from the one that the user picks. Undefined if they cancel. */
export async function inUtf8(files: File[]): Promise<File[] | undefined> {
  const unknown = new Map<File, Uint8Array>();
  for (const file of files) {
    const bytes = await bytesNeedingEncoding(file.name, file);
    if (bytes) unknown.set(file, bytes);
  }
  const converted = new Map<File, File>();
  let forAll: string | undefined;
  for (const [file, bytes] of unknown) {
    let text = forAll && strictText(bytes, forAll);
    if (!isText(text)) {
      const choice = await ask({ name: file.name, bytes, others: unknown.size - converted.size - 1 });
      if (!choice) return undefined;
      if (choice.isForAll) forAll = choice.encoding;
      text = strictText(bytes, choice.encoding);
    }
    converted.set(file, new File([text ?? ''], file.name, { type: file.type }));
  }
  return files.map((file) => converted.get(file) ?? file);
}

/** Saves a workspace file as UTF-8, as one step to undo. */
export async function convertFile(path: string): Promise<boolean> {
  const stored = new File([fromBase64(await api.workspace.readBytes({ path }))], path);
  const [converted = stored] = (await inUtf8([stored])) ?? [];
  if (converted === stored) return false;
  return applyEdits(`Save ${path} as UTF-8`, [
    { op: 'write-file', path, content: { base64: await toBase64(converted) } },
  ]);
}
