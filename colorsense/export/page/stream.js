// Answers for live video, as in colorsense/live/watcher.py. docs/live.md states the rule.
import { clashes } from "./claims.js";
import { ViewChanges } from "./glances.js";
import { guessesAgree, sureSighting, usualDoubt } from "./pooling.js";
import { UNSETTLED } from "./speech.js";

export class Stream {
  // What holds of the latest frames, or null once that is unknown.
  current = null;

  #limits;
  #words;
  #views;
  #viewBegan = 0;
  #recent = [];
  // What has been said of this view, in order.
  #said = [];
  // Since when no frame has borne out what was last said, and since when none has had its very words.
  #waitingSince = 0;
  #rewordedSince = 0;

  // `rules` is speech/rules.json, and `words` one language's phrase file.
  constructor(rules, words) {
    this.#limits = rules.stream;
    this.#words = words;
    this.#views = new ViewChanges(rules.stream);
  }

  // Takes a frame's result, its time in seconds and its pixels. Returns the result to speak now, or null.
  feed(result, seconds, frame) {
    if (this.#views.isNew(frame, seconds) || !this.#recent.length) this.#startAfresh(seconds);
    const isGuess = !Object.values(this.#words.no_guess).includes(result.description);
    this.#remember({ result, claim: isGuess ? result.claim : [], seconds });

    const holding = this.#whatHolds(seconds);
    if (!holding || !this.#isNews(holding, seconds)) {
      // A view's first answer is not shown before it is spoken.
      this.current = holding && this.#said.length ? holding.result : null;
      return null;
    }
    this.current = holding.result;
    this.#said.push(holding);
    this.#waitingSince = this.#rewordedSince = seconds;
    return holding.result;
  }

  #startAfresh(now) {
    if (this.#said.at(-1)?.result.advice_code === UNSETTLED) {
      // That is said once, however long the view keeps changing.
      this.#said = this.#said.slice(-1);
    } else if (this.#said.length || !this.#recent.length) {
      // If nothing was said of the last view, its wait runs on.
      this.#said = [];
      this.#waitingSince = now;
    }
    this.#recent = [];
    this.#viewBegan = now;
  }

  #remember(latest) {
    const [limits, recent, said] = [this.#limits, this.#recent, this.#said.at(-1)];
    recent.push(latest);
    while (recent.length > limits.least_frames && latest.seconds - recent[0].seconds >= limits.memory_seconds) recent.shift();
    if (said && bearsOut(latest, said)) this.#waitingSince = latest.seconds;
    if (latest.result.description === said?.result.description) this.#rewordedSince = latest.seconds;
  }

  #whatHolds(now) {
    const [limits, recent] = [this.#limits, this.#recent];
    let doubt;
    if (recent.length >= limits.least_frames && now - this.#viewBegan >= limits.settling_seconds) {
      const sure = sureSighting(recent, limits);
      if (sure) return sure;
      doubt = usualDoubt(recent, limits);
      if (doubt && guessesAgree(recent, doubt, limits)) return doubt;
    }
    const isOverdue = now - this.#waitingSince >= limits.deadline_seconds;
    const wasUnsettled = this.#said.at(-1)?.result.description === this.#words.no_guess[UNSETTLED];
    return isOverdue || wasUnsettled ? this.#unsettled(doubt) : null;
  }

  // Says that the answer keeps changing, with the frames' own advice if they have some.
  #unsettled(doubt) {
    const [latest, words] = [this.#recent.at(-1), this.#words];
    const { advice, advice_code } = doubt?.result.advice_code ? doubt.result : { advice: words.advice[UNSETTLED], advice_code: UNSETTLED };
    const result = { ...latest.result, sure: false, description: words.no_guess[UNSETTLED], advice, advice_code };
    return { result, claim: [], seconds: latest.seconds };
  }

  #isNews(holding, now) {
    const [limits, said, waited] = [this.#limits, this.#said.at(-1), now - this.#waitingSince];
    const isRepeat = this.#said.some((each) => soundsAlike(holding.result, each.result));
    if (!holding.result.sure) {
      // Doubt waits, since a sure answer may still come.
      const overturns = said && (said.result.sure || clashes(holding.claim, said.claim));
      return waited >= limits.patience_seconds && (overturns || !isRepeat);
    }
    if (!said?.result.sure) return true;
    if (clashes(holding.claim, said.claim)) return waited >= limits.settling_seconds;
    if (isRepeat || holding.claim.length < said.claim.length) return false;
    const isUnanimous = this.#recent.every((each) => each.result.description === holding.result.description);
    const isReworded = isUnanimous && now - this.#rewordedSince >= limits.rewording_seconds;
    return isReworded || holding.claim.length > said.claim.length;
  }
}

function bearsOut(sighting, said) {
  if (clashes(sighting.claim, said.claim)) return false;
  return said.result.sure ? sighting.claim.length > 0 : sighting.result.advice_code === said.result.advice_code;
}

const soundsAlike = (result, other) => result.description === other.description && result.advice === other.advice;
