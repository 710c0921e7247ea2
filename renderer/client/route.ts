import { useEffect } from 'react';
import { create } from 'zustand';
import type { Plan } from '#shared/evals/measurements.ts';
import type { Base } from '#shared/review/review.ts';
import type { TargetKind } from '#shared/schedules/schedule.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { saveEverything } from './saving.ts';
import { isWorkflowKey } from '#shared/evals/subject.ts';

export type EditorTab =
  'instructions' | 'tools' | 'records' | 'parameters' | 'cases' | 'coverage' | 'tasks' | 'steps' | 'runs' | 'history';
export type EvalsTab = 'results' | 'failures' | 'fixes' | 'review' | 'context' | 'compare' | 'history' | 'releases';

/** A suite on the whole config or, with `removed`, against a variant. `cause` shows its blame instead of its cases. */
export interface EvalCell {
  suite: string;
  removed?: string[];
  cause?: boolean;
}

export type Route =
  | { screen: 'canvas'; select?: ObjectRef }
  | {
      screen: 'editor';
      target: ObjectRef;
      tab?: EditorTab;
      /** Offsets into the instructions or the prompt. */
      reveal?: { start: number; end: number };
      /** Whose composed prompt to show. */
      agent?: string;
      /** The id of a finding to show side by side. */
      finding?: string;
      /** The id of the case to open. */
      case?: string;
      /** The id of the workflow's run to open. */
      run?: string;
    }
  /** With `agent` and no `thread`: a new thread. `compare` is a second thread, shown beside the first. */
  | { screen: 'threads'; thread?: string; agent?: string; compare?: string }
  /** `start` opens the dialog for a new run. */
  | {
      screen: 'evals';
      agent?: string;
      run?: string;
      tab?: EvalsTab;
      start?: boolean | Plan;
      cell?: EvalCell;
      /** The id of a search for a fix, or of a trim. */
      search?: string;
    }
  /** `create` opens the dialog for a new one. */
  | { screen: 'schedules'; create?: { kind: TargetKind; id: string } }
  | { screen: 'review'; base?: Base }
  | { screen: 'present'; agent?: string; thread?: string; run?: string; replay?: boolean }
  | {
      screen: 'import';
      flow?: 'describe' | 'draft' | 'cases' | 'logs' | 'prompt' | 'skill' | 'bundle' | 'source';
      target?: ObjectRef;
      /** Cases are to be drafted for this many sentences that have none. */
      gaps?: number;
    }
  | { screen: 'settings'; section?: 'models' | 'workspace' | 'appearance' };

export type RouteOf<S extends Route['screen']> = Extract<Route, { screen: S }>;

const HOME: Route = { screen: 'canvas' };

// The route lives in the history entry, so Back works and a reload stays where it was.
const currentRoute = () => (history.state as { route?: Route } | null)?.route ?? HOME;

export const useRoute = create<Route>(currentRoute);

export function navigate(route: Route, { replace = false } = {}): void {
  void saveEverything();
  history[replace ? 'replaceState' : 'pushState']({ route }, '');
  useRoute.setState(route, true);
}

/** The agent that the screen is about, if it is about one. */
export function agentInView(): string | undefined {
  const route = useRoute.getState();
  const object = route.screen === 'canvas' ? route.select : route.screen === 'editor' ? route.target : undefined;
  if (object?.kind === 'agent') return object.id;
  return 'agent' in route && route.agent && !isWorkflowKey(route.agent) ? route.agent : undefined;
}

/** For a screen that learns whose thread it shows only once that has loaded. */
export function useAgentInView(agent: string | undefined): void {
  const route = useRoute();
  useEffect(() => {
    const canName = route.screen === 'threads' || route.screen === 'present';
    if (agent && canName && route.agent !== agent) navigate({ ...route, agent }, { replace: true });
  }, [agent, route]);
}

addEventListener('popstate', () => {
  void saveEverything();
  useRoute.setState(currentRoute(), true);
});
