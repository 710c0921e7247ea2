import type { PreReview, ProposedSource } from '#shared/exchange/sourcing.ts';
import { CodeBlock, Section } from '../../ui/Layout.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { ADVICE_SHOWN } from './standing.ts';

const EFFECTS_SHOWN = { allows: 'Allows this use', limits: 'Limits this use', forbids: 'Forbids this use' };

function PageLink({ url }: { url: string }) {
  return (
    <button
      type="button"
      className="text-left wrap-anywhere text-accent hover:underline"
      onClick={() => window.open(url)}
    >
      {url}
    </button>
  );
}

export function PreReviewFindings({ found, signOff }: { found: PreReview } & Pick<ProposedSource, 'signOff'>) {
  const { advice, site, summary, quotes, doubts, robots, termsPages } = found;
  const unquoted = termsPages.filter((url) => !quotes.some(({ page }) => page === url));
  const signed = signOff && `Signed off on ${new Date(signOff.at).toLocaleDateString()}. ${signOff.note}`;
  return (
    <Section
      title="Pre-review"
      hint={signed ?? 'A model’s reading, not legal advice. The quotes are the site’s own words.'}
    >
      <Notice {...ADVICE_SHOWN[advice]} {...(!site && { title: 'The site could not be read' })}>
        {[summary && `The model says: ${summary}`, ...doubts].filter(Boolean).join('\n')}
      </Notice>
      {quotes.map(({ effect, quote, page }, index) => (
        <figure key={index} className="border-l-2 border-line-strong pl-3 wrap-anywhere">
          <blockquote>“{quote}”</blockquote>
          <figcaption className="text-xs text-muted">
            {effect ? EFFECTS_SHOWN[effect] : 'On automated access'} · <PageLink url={page} />
          </figcaption>
        </figure>
      ))}
      {unquoted.map((url) => (
        <p key={url} className="text-xs text-muted">
          Also read: <PageLink url={url} />
        </p>
      ))}
      {robots ? (
        <figure>
          <figcaption className="mb-1 text-xs text-muted">Its robots rules, which every request obeys</figcaption>
          <CodeBlock className="max-h-24">{robots}</CodeBlock>
        </figure>
      ) : (
        site && <p className="text-xs text-muted">The site has no robots rules.</p>
      )}
    </Section>
  );
}
