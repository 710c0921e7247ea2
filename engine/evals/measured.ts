import type { Finding } from '#shared/conflicts/finding.ts';
import type { Studio } from '../studio.ts';

export async function measuredFindings(_studio: Studio): Promise<Finding[]> {
  return [];
}
