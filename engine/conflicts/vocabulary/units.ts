/** By dimension: the forms of each unit, and its size. A number before any other noun counts that noun. */
export const UNITS: Record<string, [forms: string, size: number][]> = {
  duration: [
    ['ms, millisecond, 毫秒', 0.001],
    ['s, sec, second, 秒, 秒钟', 1],
    ['min, minute, 分钟', 60],
    ['h, hr, hour, business hour, 小时, 个小时', 3600],
    ['day, business day, working day, calendar day, night, 天, 日, 个工作日, 工作日', 86_400],
    ['week, 周, 星期, 个星期', 604_800],
    ['month, 个月', 2_628_000],
    ['year, yr, 年, 岁', 31_536_000],
  ],
  size: [
    ['byte, 字节', 1],
    ['kb, kilobyte', 1e3],
    ['mb, megabyte, 兆', 1e6],
    ['gb, gigabyte', 1e9],
  ],
  mass: [
    ['mg, milligram, 毫克', 0.001],
    ['g, gram, 克', 1],
    ['oz, ounce', 28.35],
    ['lb', 453.6],
    ['kg, kilo, kilogram, 公斤, 千克', 1000],
  ],
  distance: [
    ['mm, millimeter, millimetre, 毫米', 0.001],
    ['cm, centimeter, centimetre, 厘米', 0.01],
    ['inch, inches', 0.0254],
    ['ft, foot, feet', 0.3048],
    ['meter, metre, 米', 1],
    ['km, kilometer, kilometre, 公里, 千米', 1000],
    ['mile, 英里', 1609],
  ],
  volume: [
    ['ml, milliliter, millilitre, 毫升', 0.001],
    ['liter, litre, 升', 1],
    ['gallon', 3.785],
  ],
  energy: [['calorie, kcal, 千卡, 大卡', 1]],
  celsius: [['°c, ℃, degrees celsius, degree, 度', 1]],
  fahrenheit: [['°f, degrees fahrenheit', 1]],
  percent: [['%, ％, percent, per cent', 1]],
  usd: [['$, dollar, usd, buck, 美元', 1]],
  eur: [['€, euro, eur, 欧元', 1]],
  gbp: [['£, pound, gbp, 英镑', 1]],
  cny: [['¥, ￥, yuan, rmb, 元, 块钱', 1]],
  times: [['time, attempt, try, tries, 次, 遍', 1]],
  decimals: [['decimal place, decimal, decimal point, 位小数', 1]],
  space: [['space, 个空格', 1]],
  character: [['character, char, 个字符, 字符', 1]],
  word: [['word, 字, 个字, 词, 个词, 个单词', 1]],
  people: [['people, person, 人', 1]],
  token: [['token', 1]],
  line: [['line, 行', 1]],
  sentence: [['sentence, 句话, 句, 个句子', 1]],
  paragraph: [['paragraph, 段话, 段, 个段落, 个自然段', 1]],
  page: [['page, 页', 1]],
};

/** The fewest and most words that one of each could reasonably hold, so that lengths compare across units. */
export const WORDS_IN: Record<string, [fewest: number, most: number]> = {
  character: [0.1, 0.34],
  token: [0.4, 1],
  word: [1, 1],
  line: [1, 40],
  sentence: [3, 45],
  bullets: [1, 80],
  paragraph: [8, 250],
  page: [150, 800],
};

/** Each of these holds at least one of every unit before it. */
export const NESTED_UNITS = ['word', 'sentence', 'paragraph', 'section'];

export type Comparison = 'at most' | 'under' | 'at least' | 'over' | 'exactly' | 'about';

export const COMPARISONS_BEFORE: Record<Comparison, string> = {
  'at most': `at most, no more than, not more than, no longer than, no greater than, no higher than, no later than,
    no larger than, no bigger than, not to exceed, not exceeding, up to, within, a maximum of, maximum of, maximum, max, max.,
    ≤, <=, 不超过, 不多于, 不高于, 不大于, 最多, 至多, 最长, 最高`,
  under:
    'under, below, less than, fewer than, shorter than, lower than, smaller than, younger than, <, 少于, 低于, 小于, 短于, 不到, 不满',
  'at least': `at least, no fewer than, no less than, not less than, not fewer than, no shorter than, no lower than,
    no sooner than, no earlier than, a minimum of, minimum of, minimum, upwards of, ≥, >=, 至少, 最少, 不少于, 不低于, 不小于, 起码, 满`,
  over: `over, above, more than, longer than, greater than, higher than, larger than, bigger than, older than, beyond,
    exceeding, in excess of, past, >, 超过, 多于, 高于, 大于, 超出, 长于`,
  exactly: 'exactly, precisely, only, just, 恰好, 正好, 刚好, 只, 仅',
  about: 'about, around, roughly, approximately, approx., ~, 大约, 约, 大概',
};

export const COMPARISONS_AFTER: Partial<Record<Comparison, string>> = {
  'at most':
    'or less, or fewer, or under, or below, or shorter, and under, at most, at the most, max, maximum, tops, 以内, 之内, 以下, 内',
  'at least':
    'or more, or longer, or above, or over, or higher, or older, and up, and above, and over, at least, minimum, 以上, 及以上',
  about: 'or so, 左右',
};

export const NUMBER_WORDS = {
  small:
    `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen`.split(/\s+/),
  tens: 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' '),
  scales: { dozen: 12, hundred: 100, thousand: 1000, million: 1e6, 十: 10, 百: 100, 千: 1000, 万: 10_000 },
  chinese: '零一二三四五六七八九',
};
