// Wording and steadiness, as in colorsense/speech.

const fill = (template, fields) => template.replace(/\{(\w+)\}/g, (_, name) => fields[name]);

export const ranked = (scores) => [...scores.keys()].sort((a, b) => scores[b] - scores[a]);

export function spoken(words, verdict, best, runnerUp) {
  const doubt = verdict === "maybe-turned" ? "if_upright" : runnerUp ? "maybe_two" : "maybe_one";
  const description = verdict === "sure" ? best : (words.no_guess[verdict] ?? fill(words[doubt], { best, runner_up: runnerUp }));
  const advice = words.advice[verdict] ?? null;
  return { sure: verdict === "sure", description, advice, advice_code: advice && verdict };
}

export function colourWord(words, name, audience, shade) {
  const colour = (audience === "born-blind" && words.mixes[name]) || words.colours[name];
  return shade && !["born-blind", "cvi"].includes(audience) ? fill(words.shades[shade], { colour }) : colour;
}

export function described(rules, words, { name, shade, second, pattern, even }, audience) {
  const forms = words.patterns[pattern];
  const agreeing = (each) => words.forms[forms.form][each] ?? words.colours[each];
  let colour = colourWord(words, name, audience, shade);
  if (audience === "born-blind") {
    if (words.mixes[second] || (even && words.mixes[name])) second = "";
  } else if (audience === "cvi") {
    if (!even) second = "";
    if ((words.mixes[name] ?? colour) !== colour) colour = fill(words.explained, { colour, mix: words.mixes[name] });
  }
  if (second && even) return fill(forms.even, { colour: agreeing(name), second: agreeing(second) });
  if (audience === "born-blind") {
    colour = fill(words.like, { colour, thing: words.things[name], warmth: words.warmth[rules.warmth[name]] });
  }
  const description = fill(second ? forms.with : forms.alone, { colour, second: agreeing(second) });
  const confusions = rules.taken_for[audience] ?? {};
  const other = confusions[rules.shade_of[shade]] ?? confusions[name];
  return other ? fill(words.taken_for, { description, other: words.colours[other] }) : description;
}

// Give the returned function each frame's result. It returns those that are steady and have changed.
export function stream(steady) {
  const gist = (result) => (result.sure ? `sure ${result.gist ?? result.description}` : result.advice_code);
  let [recent, said] = [[], null];
  return (latest) => {
    recent = [...recent, latest].slice(-steady);
    if (recent.length < steady || recent.some((each) => gist(each) !== gist(latest))) return null;
    const counts = recent.map((each) => recent.filter((other) => other.description === each.description).length);
    const result = recent[ranked(counts)[0]];
    const isNews = result.sure && Math.max(...counts) === steady && result.description !== said?.description;
    return said && gist(said) === gist(result) && !isNews ? null : (said = result);
  };
}
