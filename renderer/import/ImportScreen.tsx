import { ChevronRight } from 'lucide-react';
import { navigate, type RouteOf } from '../client/route.ts';
import { DescribeFlow } from '../drafts/DescribeFlow.tsx';
import { DraftCasesFlow } from '../drafts/DraftCasesFlow.tsx';
import { Page } from '../ui/Layout.tsx';
import { BundlesFlow } from './BundlesFlow.tsx';
import { CasesFlow } from './cases/CasesFlow.tsx';
import { LogsFlow } from './cases/LogsFlow.tsx';
import { type Flow, FLOW_LIST } from './flows.ts';
import { PromptFlow } from './prompt/PromptFlow.tsx';
import { SourceFlow } from './source/SourceFlow.tsx';

function Hub({ open }: { open: (flow: Flow) => void }) {
  return (
    <Page className="gap-5 pt-12">
      <div>
        <h1 className="text-xl font-semibold">Start from what you have</h1>
        <p className="mt-1 text-muted">
          You see what an import will do before it does it, and every one can be undone.
        </p>
      </div>
      <ul className="divide-y overflow-hidden rounded-xl border bg-surface shadow-card">
        {FLOW_LIST.map(({ flow, title, summary, icon: Icon }) => (
          <li key={flow}>
            <button
              type="button"
              onClick={() => open(flow)}
              className="flex w-full items-center gap-4 px-4 py-3.5 text-left -outline-offset-2 hover:bg-hover"
            >
              <span className="grid size-10 shrink-0 place-items-center rounded-lg bg-accent-soft text-accent">
                <Icon className="size-5" />
              </span>
              <span className="min-w-0 flex-1">
                <span className="block font-medium">{title}</span>
                <span className="block text-muted">{summary}</span>
              </span>
              <ChevronRight className="text-faint" />
            </button>
          </li>
        ))}
      </ul>
      <p className="text-xs text-muted">Tools from JSON, OpenAPI or an MCP server are added on a bundle’s Tools tab.</p>
    </Page>
  );
}

export function ImportScreen({ route }: { route: RouteOf<'import'> }) {
  const open = (flow: Flow) => navigate({ ...route, flow });
  switch (route.flow) {
    case 'describe':
      return <DescribeFlow />;
    case 'draft':
      return (
        <DraftCasesFlow route={{ ...route, target: route.target?.kind === 'bundle' ? route.target : undefined }} />
      );
    case 'cases':
      return <CasesFlow target={route.target} />;
    case 'logs':
      return <LogsFlow target={route.target} />;
    case 'prompt':
      return <PromptFlow />;
    case 'source':
      return <SourceFlow />;
    case 'skill':
    case 'bundle':
      return <BundlesFlow key={route.flow} kind={route.flow} />;
    case undefined:
      return <Hub open={open} />;
  }
}
