// Makes Material's search find a term: it rewrites the query, and reorders the results.

const HAN = /\p{sc=Han}+/gu;
const MAX_WORD = 8; // characters
// The theme cuts Chinese into words itself, but never reads the last character, and so looks up
// 随机森林 as 随机. This rare one is there to be ignored.
const SPARE = "\u9fa5";
// Each word is looked up as the start of any other, so the "of" in "out of bag" finds "offline".
const SMALL_WORD = /(^|\s)(an?|and|in|is|of|the|to|what)(?=\s+\S)/gi;
const WHOLE_TITLE_GAIN = 1000;
const MISSING_WORD_LOSS = 1e-4;
// How much of a heading a query must be, to name it: "ROC" in "ROC curve", and "entrop" as it is typed.
const SHARE_IN_WORDS = 0.25;
const SHARE_IN_LETTERS = 0.7;

// The build has cut the Chinese of the index into words.
export function wordsIn(docs) {
  return new Set(docs.flatMap(({ title, text }) => `${title} ${text}`.match(HAN) ?? []));
}

export function sharpened(query, words) {
  if (/(^|\s)[+-]\S|"/.test(query)) return query; // it is written in the theme's own syntax
  return query.replace(SMALL_WORD, "$1").replace(HAN, (run) => ` ${cut(run, words)} `);
}

// Words may overlap, as 决策树 and 树桩 do. What is no word may be the start of one, and stays.
function cut(run, words) {
  let result = "";
  for (let at = 0, covered = 0; at < run.length; at++) {
    let end = Math.min(run.length, at + MAX_WORD);
    while (end > covered && !words.has(run.slice(at, end))) end--;
    if (end > covered) result += ` ${run.slice(at, end)}${SPARE} `;
    else if (at === covered) result += run[at];
    covered = Math.max(end, at + 1, covered);
  }
  return result;
}

// The theme scores each word apart, so "gain ratio" may beat "gain" in a search for "gain".
// `pages` holds a list of the sections found on each page.
export function ranked(pages, query) {
  const asked = letters(query);
  const byScore = (a, b) => b.score - a.score;
  for (const sections of pages) {
    for (const each of sections) each.score *= weight(each, asked);
    sections.sort(byScore);
  }
  pages.sort(([a], [b]) => byScore(a, b));
  if (!isTaught(pages.flat(), query)) return pages;
  return firstMentionFirst(pages.sort(([a], [b]) => standing(b) - standing(a)), asked);
}

// Of the lessons that have a term only in their text, the earliest is likely to explain it.
function firstMentionFirst(pages, asked) {
  const mentions = ([best]) =>
    best.location.startsWith("lessons/") && standing(best) === 1 &&
    hasEveryWord(best) && !share(best.title, asked);
  const inOrder = pages.filter(mentions);
  inOrder.sort(([a], [b]) => a.location.localeCompare(b.location, "en", { numeric: true }));
  return pages.map((page) => (mentions(page) ? inOrder.shift() : page));
}

// No boost is so small that a title loses to a text. So on what the lessons teach, a page that its
// author has ranked lower, such as a manual's, comes after all of them.
const standing = ({ boost }) => Math.min(boost ?? 1, 1);

// The query names a term or a heading of theirs. "ROC option" does not, if a lower page leads and
// only such pages have both words. `sections` come best first.
function isTaught(sections, query) {
  const found = sections.filter(({ score }) => score > 0);
  const taught = found.filter((each) => standing(each) === 1);
  if (found[0] !== taught[0] && found.some(hasEveryWord) && !taught.some(hasEveryWord)) return false;
  const asked = spaced(query);
  const isNamed = (name) => {
    const isInWords = name.includes(asked) || asked.includes(name);
    return overlap(letters(name), letters(asked)) >= (isInWords ? SHARE_IN_WORDS : SHARE_IN_LETTERS);
  };
  return taught.some(({ title }) => namesIn(title).map(spaced).some(isNamed));
}

const hasEveryWord = ({ terms }) => !Object.values(terms).includes(false);

// The theme puts one word in a title ("The outlier") above all of "out of bag" in a text.
function weight(section, asked) {
  const nearness = share(section.title, asked);
  if (nearness) return WHOLE_TITLE_GAIN ** nearness;
  return hasEveryWord(section) ? 1 : MISSING_WORD_LOSS;
}

// From 0 to 1: how nearly the query is the title, or one of the names that it lists.
function share(title, asked) {
  return Math.max(...namesIn(title).map((name) => overlap(letters(name), asked)));
}

const namesIn = (title) => title.replace(/<.*?>|^\d+\. /g, "").split(/[,·、（）]/);

const overlap = (a, b) => Math.max(within(a, b), within(b, a));

const within = (part, whole) => (part && whole.includes(part) ? part.length / whole.length : 0);

const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

// Without its small words, and with one space around each other word and each Chinese character.
function spaced(text) {
  const words = text.toLowerCase().replace(/\p{sc=Han}/gu, " $& ").replace(/[^\p{L}\p{N}]+/gu, " ");
  return ` ${words.replace(SMALL_WORD, " ")} `.replace(/ +/g, " ");
}
