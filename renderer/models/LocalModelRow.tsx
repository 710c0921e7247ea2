import { useMutation } from '@tanstack/react-query';
import { Check, Download, Pause, Trash2, TriangleAlert } from 'lucide-react';
import { formatBytes } from '#shared/format.ts';
import type { LocalModel } from '#shared/models/built-in.ts';
import { rpc } from '../client/api.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { ProgressBar } from '../ui/Progress.tsx';

const STATUS_WORDS = { downloading: 'Downloading', verifying: 'Verifying', paused: 'Paused', failed: 'Stopped' };

interface LocalModelRowProps {
  model: LocalModel;
  /** This computer's, in bytes. */
  memory: number;
  onRemove?: () => void;
}

export function LocalModelRow({ model, memory, onRemove }: LocalModelRowProps) {
  const { id, name, state, bytes, isOwnFile } = model;
  const download = useMutation(rpc.models.download.mutationOptions());
  const pause = useMutation(rpc.models.pauseDownload.mutationOptions());
  const received = 'received' in state ? state.received : 0;
  const isBusy = state.status === 'downloading' || state.status === 'verifying';
  const verb = isBusy ? 'Pause' : received > 0 ? 'Resume' : 'Download';
  const facts = [formatBytes(bytes), `needs ${formatBytes(model.memory)} of memory`, model.licence];
  return (
    <li className="flex flex-col gap-2 py-2.5 pr-2.5 pl-3.5">
      <div className="flex items-center gap-2">
        <div className="min-w-0 flex-1">
          <div className="flex flex-wrap items-center gap-x-2">
            <span className="truncate font-medium">{name}</span>
            {state.status === 'ready' && (
              <Badge tone="success" icon={Check}>
                Ready
              </Badge>
            )}
            {model.isRecommended && state.status !== 'ready' && model.memory <= memory && (
              <Badge tone="accent">Recommended</Badge>
            )}
            {model.purpose === 'embedding' && <Badge>For search</Badge>}
            {model.purpose === 'chat' && model.callsTools === false && (
              <Badge tone="warning" icon={TriangleAlert}>
                Cannot call tools
              </Badge>
            )}
            {model.memory > memory && (
              <Badge tone="warning" icon={TriangleAlert}>
                Too large here
              </Badge>
            )}
          </div>
          <p className="text-xs wrap-anywhere text-muted">{model.summary}</p>
        </div>
        {!isOwnFile && state.status !== 'ready' && (
          <Button
            size="sm"
            icon={isBusy ? Pause : Download}
            aria-label={`${verb} ${name}`}
            onClick={() => (isBusy ? pause : download).mutate({ id })}
          >
            {verb}
          </Button>
        )}
        {onRemove && (isOwnFile || state.status === 'ready' || received > 0) && (
          <IconButton size="sm" icon={Trash2} label={`Remove ${name}`} onClick={onRemove} />
        )}
      </div>
      {bytes > 0 && <p className="-mt-2 text-xs text-faint">{facts.filter(Boolean).join(' · ')}</p>}
      {'received' in state && (isBusy || received > 0) && (
        <div className="flex items-center gap-3 pr-1 text-xs text-muted tabular-nums">
          <ProgressBar
            className="flex-1"
            label={`Download of ${name}`}
            value={state.status === 'verifying' ? null : received / bytes}
          />
          {STATUS_WORDS[state.status]}: {formatBytes(received)} of {formatBytes(bytes)}
        </div>
      )}
      {state.status === 'failed' && <ErrorNotice error={state.error} className="text-xs" />}
    </li>
  );
}
