/** Patterns for headings, list lead-ins and the labels that open a line ("Bad example: …"). */

export const EXAMPLE_LABEL =
  /^(?:❌|(?:an? |some |more |here (?:is|are) )?(?:\w+ ){0,2}(?:examples?|samples?|templates?)\b(?! (?:must|should|need))|(?:bad|good|wrong|right|incorrect|correct|before|after|user|customer|assistant|input|output example|q|a)$|e\.g)|\b(?:for example|for instance|such as|like this|e\.g\.?)$/i;

export const MISTAKES_LABEL =
  /\b(?:mistakes|pitfalls|red flags|anti-?patterns|failures|rationali[sz]ations|warning signs)\b|常见错误/i;

export const NEGATIVE_LABEL =
  /(?:\b(?:never|not|don['’]?ts?|avoid|forbidden|prohibited|banned|not allowed|off[- ]limits)(?: (?:words|terms|phrases|topics|use|do|ever|to|any|of|the|these|this|following|things|actions|behaviou?rs?))*|禁止|严禁|不要|不得|不能|避免|禁忌|禁用|违禁)(?:词语?|词汇|事项|行为|以下.{0,4}|做.{0,6})?$/i;

export const CONDITION_LABEL =
  /^(?:when(?! to\b)|if|for|while|during|before|after|on|in|with|当|如果|对于|针对)\b|(?:时|场景)$/i;

/** Labels that name the part of the prompt, not a situation. */
export const NEUTRAL_LABEL =
  /^(?:(?:very |key |general |core |hard |other |additional |your |the |some |a few )?(?:important|note|notes|nb|remember|reminder|warning|caution|critical|tip|rule|rules|guidelines?|instructions?|constraints?|requirements?|principles?|policy|tone|style|voice|format|formatting|language|length|output|persona|role|safety|privacy|security|scope|always|do|dos|must|you (?:must|should)(?: always)?|response|reply|units|currency|dates|citations)(?: (?:and|&) | )?)+(?: \d+)?$|\b(?:these|following) (?:\w+ )?(?:rules|guidelines|instructions|principles)|^(?:注意|重要|提示|规则|要求|语气|风格|格式|语言|必须|原则)+(?:事项)?$/i;

export const EXCEPTION_NOTE =
  /^\W*(?:the (?:only |one |sole )?exceptions?|(?:one |an )?exceptions?\b|except\b|this (?:rule |limit )?does(?: not|n['’]t) apply|例外|唯一的?例外)|\b(?:is|are) (?:exempt|the (?:only |one )?exception)\b|除外[。.]?$/i;

export const OVERRIDE =
  /\b(?:as an exception|exception to|(?:this|which) (?:rule )?(?:overrides|supersedes|takes (?:precedence|priority))|overriding|notwithstanding|(?:despite|regardless of) (?:the|any) (?:\w+ ){0,2}(?:rules?|limits?|instructions?)|(?:the )?usual \w+ (?:\w+ )?does(?: not|n['’]t) apply)|^\W*(?:however|otherwise|but|that said|exceptions?|the (?:only |one )?exception|in (?:all )?other cases|for (?:everything|anything) else)\b|(?:^\W*|\b(?:for|in|on|with) )(?:(?:all|any|every) other|(?:every|any)(?:thing|one) else)\b|\beverywhere else\b/i;

/** What stands before the colon is a rule in its own right, not a label. */
export const RULE_BEFORE_COLON =
  /^(?:never|always|do|don['’]t|use|keep|be|include|avoid)\s|\b(?:must|should|with|is|are|only|follows?)\b|^\w+ (?:the|an?|in|it|your|\w+ly)\b|必须|不要|不得|请/i;

/** All that follows a label: "Spoilers: never", "Sources: required", "Length: under 50 words". */
export const BARE_NO = /^(?:never|no|none|nope|forbidden|not allowed|banned|avoid|off)\W*$/i;
export const BARE_YES = /^(?:(?:always|yes|required|mandatory|please)\W*){1,2}$/i;
export const OPENS_WITH_FIGURE =
  /^\W*(?:(?:under|over|at (?:most|least)|up to|max\w*|min\w*|exactly|about|within|(?:no )?\w+ than)\.? \W?)?(?:\d|(?:one|two|three|four|five|six|seven|eight|nine|ten)\b)/i;
