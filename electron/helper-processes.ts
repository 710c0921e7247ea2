import { utilityProcess, type UtilityProcess } from 'electron';
import type { HelperOrder, ToEngine } from './engine-messages.ts';

/** Only the main process can fork, so it runs the engine's helpers, such as the built-in model, and relays their messages. */
export function relayHelpers(tellEngine: (message: ToEngine) => void) {
  const helpers = new Map<number, UtilityProcess>();
  return {
    obey(order: HelperOrder): void {
      const { id } = order;
      if (order.type === 'helper-send') helpers.get(id)?.postMessage(order.message);
      if (order.type === 'helper-kill') helpers.get(id)?.kill();
      if (order.type !== 'helper-start') return;
      const helper = utilityProcess.fork(order.path, [], { serviceName: 'Bundle Studio helper' });
      helpers.set(id, helper);
      helper.on('message', (message: unknown) => tellEngine({ type: 'helper-message', id, message }));
      helper.once('exit', () => {
        helpers.delete(id);
        tellEngine({ type: 'helper-exit', id });
      });
    },
    killAll(): void {
      for (const helper of helpers.values()) helper.kill();
    },
  };
}
