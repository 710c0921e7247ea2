import { choiceOf } from '../vocabulary/lexicon.ts';
import { type Clause, conceptWord, negate, type Phrase, type Predicate, type Segment, type Word } from './clause.ts';
import { resolvePronoun, separateRecipient, turnToGiver } from './references.ts';

/** What headings, lead-ins and earlier sentences add to every clause of a sentence. */
export interface Frame {
  conditions: Phrase[];
  exceptions: Phrase[];
  isNegated: boolean;
  overrides: boolean;
  /** The last clause of the sentence before. */
  antecedent?: Predicate;
}

export function wordsOf({ verb, subject, objects, adjuncts }: Predicate): Phrase {
  return [...subject, ...(verb ? [verb] : []), ...objects.flat(), ...adjuncts.flatMap(({ words }) => words)];
}

const APPROVING = new Set(['approval', 'approve', 'confirm']);
const EXEMPT = new Set(['exempt', 'exception', 'exceptions']);
const APPROVERS = new Set(['user', 'manager', 'human']);

/** "…, no need to confirm" names no action of its own, so it speaks of its neighbour's. */
function isBareApproval(predicate: Predicate): boolean {
  const concepts = wordsOf(predicate).flatMap(({ concept }) => concept || []);
  return (
    concepts.some((concept) => APPROVING.has(concept)) &&
    concepts.every((concept) => APPROVING.has(concept) || APPROVERS.has(concept))
  );
}

/** Whether "not bullets" stands against a phrase such as "as numbered steps", rather than against the object. */
function replacesWords(contrast: Phrase, phrase: Phrase): boolean {
  const bothHave = (test: (word: Word) => unknown) => contrast.some(test) && phrase.some(test);
  if (contrast.some(({ value }) => value === 'quotation')) return bothHave(({ value }) => value);
  return (
    bothHave(({ concept }) => choiceOf(concept)) || !contrast.some(({ text, value }) => text.endsWith('s') && !value)
  );
}

/** "Use JSON, not XML": the second part borrows what it leaves unsaid from the first. */
function contrastWith(main: Clause, predicate: Predicate, isReplacement: boolean): Clause {
  const isWhole = predicate.verb !== undefined && /^\w+ing\b/.test(predicate.verb.text);
  // "No bold, no italics" goes on banning.
  const own = {
    ...main,
    steps: [],
    force: isReplacement ? negate(main.force) : ('never' as const),
    isExclusive: false,
  };
  if (isWhole)
    return {
      ...own,
      verb: predicate.verb,
      action: predicate.action,
      objects: predicate.objects,
      adjuncts: predicate.adjuncts,
    };
  const [participle, ...manner] = predicate.objects.flat();
  if (participle?.text.endsWith('ed') && !participle.value && main.verb && manner.length === 0)
    return { ...own, verb: participle, action: participle.action, adjuncts: predicate.adjuncts };
  const objects = predicate.verb ? [[predicate.verb, ...predicate.objects.flat()]] : predicate.objects;
  const roles = new Set(predicate.adjuncts.map(({ role }) => role));
  if (objects.length === 0)
    return { ...own, adjuncts: [...main.adjuncts.filter(({ role }) => !roles.has(role)), ...predicate.adjuncts] };
  const last = main.adjuncts.at(-1);
  if (
    last &&
    last.role !== 'occasion' &&
    last.role !== 'purpose' &&
    main.objects.length > 0 &&
    replacesWords(objects.flat(), last.words)
  ) {
    return { ...own, adjuncts: [...main.adjuncts.slice(0, -1), { role: last.role, words: objects.flat() }] };
  }
  return {
    ...own,
    // "Needs a guide, not a fix" describes a case, and "not a person's" leaves its noun unsaid.
    ...((main.action === 'require' || objects.flat().at(-1)?.text === "'s") && { mood: 'fragment' }),
    objects,
    adjuncts: [...main.adjuncts.filter(({ role }) => role === 'occasion'), ...predicate.adjuncts],
  };
}

function attach(clause: Clause, segment: Extract<Segment, { words: Phrase }>): void {
  const { role, words, isOnly } = segment;
  if (role === 'exception') clause.exceptions = [...clause.exceptions, words];
  else if (role === 'condition') clause.conditions = [...clause.conditions, words];
  else clause.steps = [...clause.steps, { role, words }];
  if (isOnly && role === 'condition') clause.onlyIf = [...clause.onlyIf, words];
}

function statementClauses(segments: Segment[], frame: Frame, inherited: Phrase[], earlier?: Clause): Clause[] {
  const leading = segments.filter((segment) => 'words' in segment && segment.isLeading);
  const conditions = [...frame.conditions, ...(leading.some(({ role }) => role === 'condition') ? [] : inherited)];
  const clauses: Clause[] = [];
  let unqualified: Clause[] = [];
  for (const segment of segments) {
    const previous = clauses.at(-1);
    if (segment.role === 'main') {
      const { predicate, link } = segment;
      const clause: Clause = {
        ...predicate,
        conditions,
        onlyIf: [],
        exceptions: frame.exceptions,
        steps: [],
        overrides: frame.overrides,
      };
      for (const part of leading) if ('words' in part) attach(clause, part);
      const sharesForce = link === 'or' && previous && predicate.force === 'must' && predicate.subject.length === 0;
      if (sharesForce) clause.force = previous.force === 'must' ? 'may' : previous.force;
      else if (frame.isNegated && predicate.force === 'must') Object.assign(clause, { force: 'never', mood: 'order' });
      if (sharesForce && previous.force === 'must') previous.force = 'may';
      // "Never store or share passwords": the first verb has the second one's object.
      for (const bare of link && link !== 'then' ? unqualified : []) {
        if (bare.verb && bare.objects.length + bare.adjuncts.length === 0 && (sharesForce || !bare.verb.concept))
          Object.assign(bare, { objects: clause.objects, adjuncts: clause.adjuncts });
      }
      // "Don't escalate and forget" bans the two together, not the first.
      if (link === 'and' && previous?.force === 'never' && previous.verb && wordsOf(previous).length === 1)
        previous.mood = 'fragment';
      const before = previous ?? earlier ?? frame.antecedent;
      if (link === 'then' && before) clause.steps.push({ role: 'after', words: wordsOf(before) });
      clauses.push(clause);
      unqualified.push(clause);
    } else if (segment.role === 'contrast') {
      if (previous) clauses.push(contrastWith(previous, segment.predicate, segment.isReplacement));
      // In "use bullets rather than numbers for steps", both halves are about steps.
      if (previous && segment.isReplacement)
        previous.adjuncts = [
          ...previous.adjuncts,
          ...segment.predicate.adjuncts.filter(({ role }) => role === 'occasion'),
        ];
      unqualified.push(...clauses.slice(-1));
    } else if (segment.role === 'examples') {
      // What a ban gives as examples is banned too. What a demand gives is optional, unless it is "including".
      if (previous && (previous.force === 'never' || segment.areIncluded))
        previous.objects = [...previous.objects, ...segment.items];
      if (previous && segment.areIncluded) previous.isUniversal = true;
    } else if (segment.role !== 'regardless' && !segment.isLeading) {
      const targets = unqualified.length > 0 && segment.role === 'condition' ? unqualified : clauses.slice(-1);
      for (const clause of segment.role === 'exception' ? clauses : targets) attach(clause, segment);
      unqualified = [];
    }
  }
  if (segments.some(({ role }) => role === 'regardless')) for (const clause of clauses) clause.isUniversal = true;
  return clauses;
}

export function leadingConditions(segments: Segment[]): Phrase[] {
  return segments.flatMap((segment) => (segment.role === 'condition' && segment.isLeading ? [segment.words] : []));
}

/** Joins the segments of a sentence into clauses, each with its own conditions, exceptions and steps. */
export function assemble(statements: Segment[][], frame: Frame): Clause[] {
  let inherited: Phrase[] = [];
  const clauses: Clause[] = [];
  for (const segments of statements) {
    clauses.push(...statementClauses(segments, frame, inherited, clauses.at(-1)));
    if (leadingConditions(segments).length > 0) inherited = leadingConditions(segments);
  }
  for (const [index, clause] of clauses.entries()) {
    resolvePronoun(clause, clauses[index - 1] ?? frame.antecedent);
    // "Plans are secret, but contractors may see them."
    const earlier = clauses[index - 1];
    if (earlier && clause.force === 'may' && earlier.force !== 'may')
      earlier.exceptions = [...earlier.exceptions, [...wordsOf(clause), ...clause.conditions.flat()]];
    separateRecipient(clause);
    turnToGiver(clause);
    if (clause.action === 'be' && clause.objects.flat().some(({ text }) => EXEMPT.has(text)))
      for (const other of clauses) other.exceptions = [...other.exceptions, clause.subject];
    const neighbour = clauses[index - 1] ?? clauses[index + 1];
    if (!neighbour || clause.steps.length > 0 || !isBareApproval(clause)) continue;
    const isWaived = clause.force === 'never' || clause.force === 'neednt';
    const role = isWaived || neighbour.force === 'never' ? 'without' : 'after';
    neighbour.steps = [...neighbour.steps, { role, words: [conceptWord('approval')] }];
  }
  return clauses;
}
