import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { localServer, testTool } from '#testing/tools.ts';
import { htmlPage, serveSite, sitemap, type SitePages } from '#testing/web-site.ts';
import { Leads } from './leads.ts';

vi.mock('node:timers/promises', async (original) => ({ ...(await original<object>()), setTimeout: vi.fn() }));

const NUMBERED = Array.from({ length: 60 }, (_, at) => `/p/${at + 10}`);
const PAGES: SitePages = {
  ...Object.fromEntries(NUMBERED.map((path) => [path, htmlPage('Notice', '<p>The office is closed.</p>')])),
  '/sitemap.xml': sitemap(NUMBERED),
  '/p/69': htmlPage('Notice', '<p>A dog costs 120 euros a year.</p>'),
};

async function source(pages: SitePages, more: object = {}) {
  const site = await localServer(serveSite({ ...PAGES, ...pages }));
  const definition = JSON.stringify({ name: 'town', kind: 'web', domains: [site.host], ...more });
  const { run } = testTool(JSON.parse(definition.replaceAll('ORIGIN', site.url)) as object);
  return {
    search: () => run({ query: 'dog' }, { name: 'town_search' }),
    asked: () => site.requests.map(({ url }) => url),
  };
}

describe('a search of a site whose addresses say nothing', () => {
  it('goes by the words beside a link in the site’s own index, and asks for nothing twice', async () => {
    const { search, asked } = await source({
      '/': '<a href="/az">Topics A to Z</a>',
      '/az': '<dl><dt><a href="/p/69">Form 7</a></dt><dd>Keeping dogs</dd></dl>',
    });
    for (const { sources } of await Promise.all([search(), search()]))
      expect(sources?.[0]?.passage).toContain('120 euros');
    const pages = asked().filter((url) => url.startsWith('/p/'));
    expect([pages[0], pages.length, asked().filter((url) => url === '/sitemap.xml').length]).toEqual([
      '/p/69',
      new Set(pages).size,
      1,
    ]);
    expect(pages.length).toBeLessThanOrEqual(24);
  });

  it('follows a link of a page that it has read, unless the author has marked out a part of the site', async () => {
    const pages = {
      '/p/10': htmlPage('Pets', '<p>See <a href="/p/69">dogs</a>.</p>'),
      '/part.xml': sitemap(['/p/10']),
    };
    expect(JSON.stringify((await (await source(pages)).search()).sources)).toContain('120 euros');
    const part = await source(pages, { index: ['ORIGIN/part.xml'] });
    await part.search();
    expect(part.asked()).toEqual(['/robots.txt', '/part.xml', '/p/10']);
  });

  it('spaces its requests by the crawl delay, and says that it read fewer', async () => {
    vi.mocked(sleep).mockClear();
    vi.useFakeTimers({ toFake: ['Date'] });
    const { search, asked } = await source({ '/robots.txt': 'User-agent: *\nCrawl-delay: 4' });
    const { warnings } = await search().finally(() => vi.useRealTimers());
    expect(asked().sort()).toEqual(['/', '/p/10', '/p/11', '/p/12', '/robots.txt', '/sitemap.xml']);
    expect(vi.mocked(sleep).mock.calls.map(([ms]) => ms)).toEqual([4000, 8000, 12_000, 16_000]);
    expect(warnings).toEqual([expect.stringContaining('asks for 4 s between pages')]);
  });
});

it('picks pages by the rarer words of the query', () => {
  const leads = new Leads('tax on dogs');
  for (const path of ['tax/income', 'tax/cars', 'animals/dog-licences'])
    leads.add({ url: `https://a.example/${path}`, labels: [] });
  expect(leads.likeliestFirst()[0]).toContain('dog-licences');
});
