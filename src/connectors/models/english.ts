/** Common in English, and no word of its neighbours: "to", "is", "in", "was" and "we" are left out for that. */
const TELLING_WORDS = new Set(
  `the my you your it its this that these they them and for with from have has had are been not don didn doesn can could
  would please want need like where what when how why about back order orders refund return cancel exchange money
  change send item our thanks thank hello yes hi hey get got give know make take see tell think help check
  track buy bought pay paid payment purchase delivery shipping shipped address customer price size wrong new much many
  some any there here which who does did cannot should if up out very really right sure good great
  all still yet more now too`.split(/\s+/),
);
const LEAST_SHARE = 0.15;

/** A cheap test that saves asking a model. Ids and figures alone count as English. */
export function looksEnglish(text: string): boolean {
  const pieces = text.slice(0, 2000).toLowerCase().split(/\s+/);
  const words = pieces.flatMap((piece) => (/^[ -~]*[\d@][ -~]*$/.test(piece) ? [] : (piece.match(/\p{L}+/gu) ?? [])));
  return words.filter((word) => TELLING_WORDS.has(word)).length >= words.length * LEAST_SHARE;
}
