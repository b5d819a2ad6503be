// From a frame to an answer. `kit` is what loadAll() gives.
import { readNumbers } from "./numbers.js";
import { colourWord, described, ranked, spoken } from "./speech.js";
import { box, cutOut, shrunk } from "./windows.js";

async function decide(kit, model, levels) {
  const outputs = await model.run(levels);
  const { labels, verdicts, details = {} } = model.config;
  const [best, next] = ranked(outputs.probabilities);
  const chosen = Object.entries({ verdict: verdicts, ...details }).map(([name, each]) => [name, each[ranked(outputs[name])[0]]]);
  const rival = outputs.probabilities[next] >= kit.rules.worth_mentioning ? labels[next] : "";
  return { name: labels[best], rival, share: (label) => outputs.probabilities[labels.indexOf(label)], ...Object.fromEntries(chosen) };
}

async function colour(kit, frame, words, audience) {
  const seen = await decide(kit, kit.colour, shrunk(frame, kit.colour));
  const { name, rival, verdict, second, layout = "" } = seen;
  const look = { ...seen, pattern: layout.includes("patterned") ? seen.pattern : "plain", even: layout.includes("even") };
  const everyday = kit.rules.everyday.includes(seen.shade) && seen.shade;
  const best = verdict === "sure" ? described(kit.rules, words, look, audience) : colourWord(words, name, audience, everyday);
  const gist = (seen.share(second) > 0.25 ? [name, second] : [name]).sort().join(" ");
  return { name, gist, ...spoken(words, verdict, best, rival && colourWord(words, rival, audience)) };
}

// Python searches for the plate. Here it must fill the middle of the frame.
async function plate(kit, frame, words) {
  const side = Math.min(frame.width, frame.height);
  const middle = box(frame.width / 2, frame.height / 2, side, side);
  const { name, rival, verdict } = await decide(kit, kit.plate, cutOut(frame, middle, kit.plate));
  return { numbers: name ? [name] : [], ...spoken(words, verdict, name, rival) };
}

export const answers = { colour, plate, numbers: readNumbers };
