import { createContext, Script } from 'node:vm';
import { errorCode } from '#shared/errors.ts';

const context = createContext({ work: undefined });
const script = new Script('work()');

/** Runs synchronous work, such as someone else's regular expression. Undefined if it outlasts `ms`. */
export function bounded<T>(ms: number, work: () => T): T | undefined {
  context.work = work;
  try {
    return script.runInContext(context, { timeout: ms }) as T;
  } catch (error) {
    if (errorCode(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    context.work = undefined;
  }
}
