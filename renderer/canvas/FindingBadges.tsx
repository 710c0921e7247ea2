import { CircleAlert, TriangleAlert, Zap } from 'lucide-react';
import type { Finding } from '#shared/conflicts/finding.ts';
import { plural } from '#shared/format.ts';
import { Badge } from '../ui/Badge.tsx';

export const SEVERITY_LOOKS = {
  error: { tone: 'danger', icon: CircleAlert },
  conflict: { tone: 'danger', icon: Zap },
  warning: { tone: 'warning', icon: TriangleAlert },
} as const;

/** A count for each severity: in `words`, as bare `numbers`, or only of the `worst`. */
export function FindingBadges({ findings, form }: { findings: Finding[]; form: 'words' | 'numbers' | 'worst' }) {
  const groups = (['error', 'conflict', 'warning'] as const)
    .map((severity) => ({ severity, found: findings.filter((finding) => finding.severity === severity) }))
    .filter(({ found }) => found.length > 0);
  return groups.slice(0, form === 'worst' ? 1 : undefined).map(({ severity, found }) => (
    <Badge
      key={severity}
      {...SEVERITY_LOOKS[severity]}
      role="img"
      aria-label={plural(found.length, severity)}
      title={[...new Set(found.map(({ message }) => message))].slice(0, 5).join('\n')}
      className="[&_svg]:size-3!"
    >
      {form === 'words' ? plural(found.length, severity) : found.length}
    </Badge>
  ));
}
