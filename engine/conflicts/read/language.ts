const CODES = 'ar cs da de el en es fi fr he hi hu id it ja ko nl no pl pt ro ru sv th tr uk vi zh'.split(' ');
const CODE_BY_NAME = new Map([
  ...['en', 'zh'].flatMap((locale) => {
    const names = new Intl.DisplayNames(locale, { type: 'language' });
    return CODES.map((code) => [names.of(code)?.toLowerCase().replace(/语$/, '文'), code] as const);
  }),
  ['汉文', 'zh'],
]);
const ENGLISH =
  /^(?:please |you must )?(?:always |only )?(?:reply|answer|respond|speak|write) (?:only )?in (\w+)(?: only)?\W*$/i;
const CHINESE = /^(?:请|必须|一律|始终|总是|只能?|都)*使?用(\p{sc=Han}{1,5}[文语])(?:回答|回复|作答)。?$/u;

/** The language of the reply, if that is all that the sentence says. */
export function replyLanguage(text: string): string | undefined {
  const name = (ENGLISH.exec(text) ?? CHINESE.exec(text))?.[1];
  return name && CODE_BY_NAME.get(name.toLowerCase().replace(/语$/, '文'));
}
