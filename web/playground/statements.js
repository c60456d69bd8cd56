// Finds and replaces whole statements, so that the rest of an author's text stays as it is.

/** Words, strings and pictures up to a comment or the line's end. A picture may open further down. */
const STATEMENT =
  /#.*|(\p{L}[\p{L}-]*)(?:"(?:\\.|[^"\n])*"|“[^”\n]*”|(?:\s|#.*\n)*\{[^}]*\}?|[ \t]*[^\s#{"“]+|[ \t]+(?=["“]))*/gu;

/**
 * @param {string} text
 * @param {string} keyword
 * @returns {{from: number, to: number, text: string}[]}
 */
export function statements(text, keyword) {
  return [...text.matchAll(STATEMENT)]
    .filter((match) => match[1]?.toLowerCase() === keyword)
    .map(({ index, 0: whole }) => ({ from: index, to: index + whole.length, text: whole }));
}

/**
 * Puts one statement in place of all that have its keyword, or adds it at the end.
 * @param {string} text
 * @param {string} keyword
 * @param {string | null} statement With null they are only removed.
 * @returns {string}
 */
export function restated(text, keyword, statement) {
  const found = statements(text, keyword);
  if (found.length === 0) return statement ? `${text.trimEnd()}\n${statement}\n` : text;
  return found.reduceRight((rest, { from, to }, index) => {
    const own = index === 0 ? statement : null;
    return rest.slice(0, from) + (own ?? "") + rest.slice(!own && rest[to] === "\n" ? to + 1 : to);
  }, text);
}
