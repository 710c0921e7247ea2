import { useEffect, useSyncExternalStore } from 'react';

function subscribe(listener: () => void): () => void {
  document.addEventListener('fullscreenchange', listener);
  return () => document.removeEventListener('fullscreenchange', listener);
}

const isFullScreen = () => document.fullscreenElement !== null;

export function setFullScreen(on: boolean): void {
  if (on === isFullScreen()) return;
  // A browser refuses unless a click or a key led here. The presentation then fills the window.
  (on ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
}

export function useIsFullScreen(): boolean {
  return useSyncExternalStore(subscribe, isFullScreen);
}

/** Takes the whole screen for as long as the component is mounted. */
export function useFullScreen(): void {
  useEffect(() => {
    setFullScreen(true);
    return () => setFullScreen(false);
  }, []);
}
