import { wordSet } from './lexicon.ts';

export const DETERMINERS = wordSet(
  'a an the this that these those your our their his her its my any every each all some no both either another',
);
export const PRONOUNS = wordSet(
  "i you we it he she him us me itself themselves anyone anybody everyone who whom whose which what how why 's",
);
export const MODALS = wordSet('must should shall will would may can could might');
export const COPULAS = wordSet('is are am was were be been being');
export const NEGATORS = wordSet('not never no avoid fail-to nothing none neither nor nobody');
export const UNIVERSALS = wordSet(
  'always every each all any anyone anything everything everyone everywhere anywhere throughout entire whenever regardless',
);
export const HEDGES = wordSet(
  'usually generally normally typically ideally preferably prefer sometimes occasionally sparingly often frequently',
);
/** Who a rule is addressed to. */
export const ADDRESSEES = wordSet('you we i assistant agent bot model ai chatbot it staff tutor concierge copilot');

export const PREPOSITIONS = {
  place: wordSet(
    'in into on onto inside within at from under across against above below beneath beside alongside near among off',
  ),
  recipient: wordSet('to toward towards'),
  manner: wordSet('with by via using through as like'),
  occasion: wordSet('for during upon outside over between'),
  per: wordSet('per'),
  topic: wordSet('of about regarding concerning behind'),
};

export const OPENERS = {
  condition: wordSet('if when whenever where wherever while'),
  exception: wordSet('unless except'),
  aside: wordSet('because since regardless although though whereas'),
  contrast: wordSet('instead-of'),
  examples: wordSet('such-as including'),
  before: wordSet('before'),
  after: wordSet('after once'),
  until: wordSet('until'),
  without: wordSet('without'),
};

/** "Links are forbidden": the last word carries the force. */
export const VERDICTS = {
  never: wordSet(
    'forbidden prohibited banned disallowed unacceptable off-limits discouraged barred inappropriate deprecated retired disabled unavailable outlawed unwelcome unwanted taboo',
  ),
  must: wordSet('required mandatory compulsory obligatory essential expected necessary needed'),
  may: wordSet('allowed permitted fine ok okay acceptable welcome encouraged accepted'),
  neednt: wordSet('optional unnecessary'),
};
