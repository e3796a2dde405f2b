// Spells text as the index does (output/search/words.py), and judges how well a result fits.

const IDEOGRAPHS = "\\u3040-\\u30ff\\u3400-\\u9fff";
const WORD = new RegExp(`[${IDEOGRAPHS}]|(?:(?![${IDEOGRAPHS}])[\\p{L}\\p{N}])+`, "gu");
const INITIAL = /(?<![\p{L}\p{N}])([a-z])[-'’](?=[\p{L}\p{N}]{2})/gu;
const ENDINGS =
  /(?:s|e|y|i|ed|er|al|ic|ly|ing|ion|at|it|iv|iz|is|ou|[ae]n[ct]|[ai]bi?l|ment|ness){1,4}$/;
const DRESSING = /\\(?:math(?:bb|cal|scr|frak|rm|bf|sf|it)|operatorname|text|var)/g;

export class Speller {
  constructor({ common, letters, alone }) {
    this.common = new Set(common);
    this.letters = new Map(Object.entries(letters));
    this.alone = new Map(Object.entries(alone));
  }

  // With `glued`, "p-group" is the one word "pgroup".
  words(text, glued = true) {
    const spell = (part) => Array.from(part, (c) => this.letters.get(c) ?? c).join("");
    const plain = spell(spell(text).normalize("NFKD"))
      .toLowerCase()
      .replace(/[\u0300-\u036f^_{}]/g, "");
    return (glued ? plain.replace(INITIAL, "$1") : plain).match(WORD) ?? [];
  }

  // The words that the index holds.
  telling(words) {
    return [...new Set(words)].filter((word) => !/^[a-z0-9]$/.test(word) && !this.common.has(word));
  }

  // What to look for. People also type TeX, and symbols on their own.
  terms(query) {
    const named = query
      .replace(DRESSING, " ")
      .replace(/\S+/g, (token) => this.alone.get(token) ?? token);
    const words = this.words(named);
    const telling = this.telling(words);
    return telling.length ? telling : words.slice(-1);
  }
}

const rootOf = (word) =>
  (word.slice(0, 3) + word.slice(3).replace(ENDINGS, "")).replace(/(?<=..)(.)\1$/, "$1");

// A test of whether a word starts with `term`, or is another form of it.
export function matcher(term) {
  const root = rootOf(term);
  return (word) =>
    word.startsWith(term) || (word.startsWith(root) && (root.length > 3 || rootOf(word) === root));
}

// Whether an entry's words include all the terms. Lenient, so as not to overrule Pagefind's stemmer.
export function hasAll(terms) {
  const roots = terms.map(rootOf);
  return ({ content }) => {
    const words = content.split(/[ .]+/);
    return roots.every((root) => words.some((word) => word.startsWith(root)));
  };
}

// Higher is better: the very name or title, then titles with every term, then the rest.
export function fit(card, query, terms, tests, speller) {
  const typed = query.trim().toLowerCase();
  if (card.names.some((name) => name.toLowerCase() === typed)) return 100;
  const phrase = speller.words(query).join(" ");
  const judge = (text) => {
    const all = speller.words(text);
    const words = speller.telling(all);
    const known = [
      ...words,
      ...speller.words(text, false),
      ...Array.from(text, (c) => speller.alone.get(c) ?? ""),
    ];
    const found = tests.filter((test) => known.some(test)).length / tests.length;
    if (found < 1) return 4 * found;
    const whole = terms.filter((term) => known.includes(term)).length / terms.length;
    const share =
      words.filter((word) => tests.some((test) => test(word))).length / (words.length || 1);
    const joined = all.join(" ");
    const inOrder = joined.includes(phrase) + (tests[0](words[0] ?? "") ? 1 : 0);
    return 20 + 2 * whole + 6 * share + inOrder + (joined === phrase ? 20 : 0);
  };
  // A long title often starts with its subject: "Metric space: the three axioms".
  const inTitle = Math.max(judge(card.title), judge(card.title.split(": ")[0]) - 2);
  const inName = Math.max(0, ...card.names.map((name) => judge(name.replace(/^[a-z]{2,4}-/, ""))));
  const opening = speller.words(card.opening);
  const inOpening = tests.filter((test) => opening.some(test)).length / tests.length;
  const quoted = terms.length > 1 && opening.join(" ").includes(phrase);
  const best = Math.max(inTitle, 0.45 * Math.min(inName, 31));
  // An id is a title in brief, so one that says little but the query is a good sign.
  const brief = 0.05 * Math.min(inName, 20) + 0.6 * Math.max(0, Math.min(inName, 29) - 24);
  return best + brief + inOpening + 2 * quoted + 0.35 * card.fame + (card.kind === "definition");
}
