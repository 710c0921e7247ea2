import { desktop } from './desktop.ts';

interface Saver {
  /** Writes whatever is pending now. */
  save(): Promise<unknown>;
  hasUnsaved(): boolean;
}

const savers = new Set<Saver>();

/** A saver is asked before navigation, before a run and before the window closes. */
export function registerSaver(saver: Saver): void {
  savers.add(saver);
}

const hasUnsaved = () => [...savers].some((saver) => saver.hasUnsaved());

/** Gives false if something could not be saved. */
export async function saveEverything(): Promise<boolean> {
  await Promise.allSettled([...savers].map((saver) => saver.save()));
  return !hasUnsaved();
}

if (desktop) {
  desktop.onClosing(saveEverything);
} else {
  addEventListener('beforeunload', (event) => {
    if (hasUnsaved()) event.preventDefault();
    void saveEverything();
  });
}
