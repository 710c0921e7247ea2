import { useEffect, useState } from 'react';
import { cn } from '../ui/cn.ts';
import logo from '../ui/logo.svg';
import { Loading } from '../ui/Progress.tsx';
import { barClass } from './TopBar.tsx';

/** Most launches are over before a spinner would help, and drawing one slows them down. */
const SPINNER_DELAY_MS = 1000;

/** Shown until the engine answers. Drawing its words also readies the fonts, which the canvas would wait for. */
export function Opening() {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setSlow, SPINNER_DELAY_MS, true);
    return () => clearTimeout(timer);
  }, []);
  return (
    <>
      <div className={cn(barClass, 'px-4')}>
        <img src={logo} alt="" className="size-5" />
        <span className="font-semibold">Bundle Studio</span>
        <span className="ml-auto text-xs text-muted">Opening the workspace…</span>
      </div>
      {isSlow && <Loading />}
    </>
  );
}
