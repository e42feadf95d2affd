// Reads an amount exactly as `whole_number` in game/typed.py does. tests/typed_cases.json holds both to it.

const MARKS = { "+": "＋", ",": "，،٬", ".": "．。٫", "'": "’‘ʼ＇" };
const DIGITS = [
  String.raw`\d{1,12}`,
  String.raw`[1-9]\d{0,2}(?<mark>[,.'] ?| )\d{3}(?:\k<mark>\d{3}){0,2}`,
  String.raw`[1-9]\d?(?:,\d{2}){1,3},\d{3}`,
].join("|");
const WHOLE_NUMBER = new RegExp(String.raw`^\+? ?(?:\p{Sc} ?)?(?<digits>${DIGITS})(?:[.,]0{0,2})?(?: ?\p{Sc})?$`, "u");

// Unicode keeps each script's digits in a run from 0 to 9.
function digitValue(digit) {
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - before - 1))) before += 1;
  return before % 10;
}

function plainMark(character) {
  return Object.keys(MARKS).find((mark) => MARKS[mark].includes(character)) ?? character;
}

export function wholeNumber(text) {
  const plain = text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    // biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts these four as spaces
    .replace(/[\p{White_Space}\x1c-\x1f]+/gu, " ")
    .trim()
    .replace(/\p{Nd}/gu, digitValue)
    .replace(/\P{ASCII}/gu, plainMark);
  const found = WHOLE_NUMBER.exec(plain);
  return found ? Number(found.groups.digits.replace(/\D/g, "")) : null;
}
