export const WHO = "(her|him|them|customer|this customer|this (guy|lady|person))";
export const THEY = "(she|he|they|customer|this customer)";
export const THEIR = "(her|his|their)";
export const IT = "(it|this|that|they|them|these|this one|that one|[this|that] (item|items|goods|product|order))";
/** "It's" is always spelled out as "it is", hence "is been". */
export const IS = "(is [been]|are|was|were|has been|have been|had been)";
export const SHOULD_BE = "(should be|must be|needs to be|has to be|ought to be|is|to)";
export const DO_NOT = "([do|should|must|will|can] not|never|no need to)";
export const RATHER_THAN = "([and|but] not|instead of|rather than)";
