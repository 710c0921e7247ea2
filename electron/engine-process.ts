import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { app, MessageChannelMain, type MessagePortMain, session, utilityProcess, type UtilityProcess } from 'electron';
import { messageOf } from '#shared/errors.ts';
import type { FromEngine, LaunchOptions, Question, ToEngine } from './engine-messages.ts';
import { answerKeychain } from './keychain.ts';

const STOP_GRACE_MS = 3000;

function answer(question: Question): Promise<string | boolean> {
  return question.method === 'resolveProxy'
    ? session.defaultSession.resolveProxy(question.url)
    : answerKeychain(question);
}

/** Keeps an engine running: when it dies, the next connection starts another on the same workspace. */
export class EngineProcess extends EventEmitter<{ lost: []; 'cannot-start': [reason: string] }> {
  #options: LaunchOptions;
  #child: UtilityProcess | undefined;

  constructor(options: LaunchOptions) {
    super();
    this.#options = options;
  }

  /** The workspace that the engine has open. */
  get root(): string | undefined {
    return this.#options.root;
  }

  start(): UtilityProcess {
    if (this.#child) return this.#child;
    const child = utilityProcess.fork(join(import.meta.dirname, 'engine.js'), [], {
      serviceName: 'Bundle Studio engine',
      env: { ...process.env, NODE_COMPILE_CACHE: join(app.getPath('userData'), 'engine-code') },
    });
    const send = (message: ToEngine) => void (this.#child === child && child.postMessage(message));
    child.on('message', (message: FromEngine) => {
      if (message.type === 'opened')
        this.#options = { ...this.#options, root: message.root, trustAll: message.trustAll };
      else if (message.type === 'cannot-start') this.emit('cannot-start', message.reason);
      else {
        answer(message.question).then(
          (value) => send({ type: 'answer', id: message.id, value }),
          (error: unknown) => send({ type: 'answer', id: message.id, error: messageOf(error) }),
        );
      }
    });
    child.once('exit', () => {
      this.#child = undefined;
      this.emit('lost');
    });
    this.#child = child;
    send({ type: 'start', options: this.#options });
    return child;
  }

  connect(): MessagePortMain {
    const { port1, port2 } = new MessageChannelMain();
    this.start().postMessage({ type: 'connect' } satisfies ToEngine, [port1]);
    return port2;
  }

  async stop(): Promise<void> {
    const child = this.#child;
    if (!child) return;
    this.removeAllListeners('lost');
    child.postMessage({ type: 'stop' } satisfies ToEngine);
    await Promise.race([once(child, 'exit'), sleep(STOP_GRACE_MS)]);
    child.kill();
  }
}
