import { useQuery } from '@tanstack/react-query';
import type { Estimated } from '#shared/api/sourcing.ts';
import { messageOf } from '#shared/errors.ts';
import { rpc } from '../../client/api.ts';
import { describeSpend } from '../../jobs/spend.ts';

export function Estimate({ of, children }: { of: Estimated; children?: string }) {
  const { data = [], error } = useQuery(rpc.exchange.sourcing.estimate.queryOptions({ input: of }));
  const spends = data.map((spend) => `${spend.model}: ${describeSpend(spend)}.`);
  return <p className="text-xs text-muted">{error ? messageOf(error) : [...spends, children].join(' ')}</p>;
}
