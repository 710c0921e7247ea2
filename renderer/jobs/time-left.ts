import { useEffect, useState } from 'react';
import type { Job } from '#shared/jobs/job.ts';

/** When a job was first seen with so much done. */
export interface Sighting {
  time: number;
  done: number;
}

/** The pace of the latest steps counts, since rate limits change it. */
const KEPT = 120;
const ENOUGH = { sightings: 4, ms: 10_000 };

/** In words, at the pace of the sightings. Nothing while that is too early to tell, or under a minute. */
export function timeLeft(sightings: Sighting[], total: number): string | undefined {
  // The first was seen in the middle of a step.
  const [first, last] = [sightings[1], sightings.at(-1)];
  if (!first || !last || sightings.length < ENOUGH.sightings || last.time - first.time < ENOUGH.ms) return undefined;
  const minutes = Math.round((((last.time - first.time) / (last.done - first.done)) * (total - last.done)) / 60_000);
  if (minutes < 1) return undefined;
  return minutes < 90 ? `about ${minutes} min left` : `about ${Math.round(minutes / 30) / 2} h left`;
}

/** Reused trials take no time and stages differ, so either starts the measure anew. */
export function useTimeLeft({
  id,
  status,
  progress: { stage, done, total },
  usage: { reused },
}: Job): string | undefined {
  const stretch = [id, status, stage, reused].join();
  const [seen, setSeen] = useState({ stretch, sightings: [] as Sighting[] });
  useEffect(() => {
    const sighting = { time: Date.now(), done };
    setSeen((last) => ({
      stretch,
      sightings: [...(last.stretch === stretch ? last.sightings.slice(1 - KEPT) : []), sighting],
    }));
  }, [stretch, done]);
  return status === 'running' && seen.stretch === stretch ? timeLeft(seen.sightings, total) : undefined;
}
