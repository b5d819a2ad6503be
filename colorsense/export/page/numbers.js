// The numbers in a frame, in words, as in colorsense/numbers/photos.py and wording.py.
import { numbersClaim } from "./claims.js";
import { Search } from "./search.js";
import { fill, ranked, spoken } from "./speech.js";

const isCode = (text) => /^[a-z]/i.test(text);

// A number for each group of digits in a row of the layout. The unit is that of the last.
function groups({ reader, layout }, decided, row) {
  const longest = decided.signs.length / layout.config.rows;
  const signs = decided.signs.slice(row * longest, (row + 1) * longest);
  const whole = signs.map((index) => reader.config.labels[Math.round(index)]).join("").trim();
  const unit = reader.config.details.unit[Math.round(decided.unit[row])];
  const texts = isCode(whole) ? [whole] : whole.split(/ +/);
  const [caption, stated] = [decided.caption[row], decided.stated[row]];
  return texts.map((text, place) => ({ text, caption, stated, unit: place === texts.length - 1 ? unit : "" }));
}

function oneInWords({ text, unit }, words) {
  if (isCode(text)) return fill(words.numbers.codes[text.replace(/[^a-z]/gi, "")] ?? "{code}", { code: text });
  const number = [...text].map((sign) => words.signs[sign] ?? sign).join("");
  return unit ? fill(words.numbers.units[unit][text === "1" ? "one" : "other"], { number }) : number;
}

function inWords(numbers, words) {
  const said = numbers.map((each) => oneInWords(each, words));
  if (numbers[0]?.caption) {
    const [high, low, pulse] = numbers.map((each) => each.text);
    said.splice(0, 3, fill(words.numbers.pressure, { high, low, pulse }));
  }
  return said.join(words.list);
}

export async function readNumbers(kit, frame, words) {
  const decided = await new Search(kit, frame).run();
  const numbers = Array.from({ length: Math.round(decided.count[0]) }, (_, row) => groups(kit, decided, row)).flat();
  const stated = numbers.filter((each) => each.stated);
  const verdict = kit.layout.config.verdicts[ranked(decided.verdict)[0]];
  const claim = numbersClaim(stated.map((each) => each.text));
  return { numbers: numbers.map((each) => each.text), claim, ...spoken(words, verdict, inWords(stated, words)) };
}
