import { DEPOT_HANDBOOK, onboardingScript } from './onboarding-script.ts';
import type { Script } from './scripted-server.ts';
import { htmlPage, sitemap, type SitePages } from './web-site.ts';

export const REUSE = 'You may quote these pages, also with software, if you link to them.';

const depots = [...DEPOT_HANDBOOK.matchAll(/## (\w+)\n\n(.*)/g)].map(
  ([, name = '', text]) => [`/depots/${name}`, htmlPage(name, `<p>${text}</p>`)] as const,
);

/** The handbook as a web site, with a page for each depot. */
export const DEPOT_SITE: SitePages = {
  '/': htmlPage('Depots', '<p>Welcome.</p>'),
  '/robots.txt': 'User-agent: *\nDisallow: /shop',
  '/sitemap.xml': sitemap(depots.map(([path]) => `ORIGIN${path}`)),
  '/terms': htmlPage('Terms', `<p>${REUSE.replace('also', '<b>also</b>\n')}</p>`),
  ...Object.fromEntries(depots),
};

interface Sourcing {
  sites: string[];
  quirks?: Parameters<typeof onboardingScript>[0];
  cites?: boolean;
}

/** A model that proposes the sites, reviews their terms, and otherwise acts as for the handbook. */
export function sourcingScript({ sites, quirks, cites = true }: Sourcing): Script {
  return (request) => {
    const { system } = request;
    if (system.includes('You propose web sites')) {
      return JSON.stringify({
        sources: sites.map((site, at) => ({
          site,
          name: `Depot office ${at + 1}`,
          reason: 'It publishes the gate codes itself.',
        })),
      });
    }
    if (system.includes('You pre-review')) {
      return JSON.stringify({
        first: { quote: REUSE, effect: 'allows' },
        second: { quote: REUSE, effect: 'allows' },
        summary: 'The terms allow it.',
        advice: 'go',
      });
    }
    return onboardingScript(quirks, cites)(request);
  };
}
