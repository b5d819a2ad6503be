// The steps around the three number models, as in colorsense/numbers/search.py. No step here judges anything.
import { ranked } from "./speech.js";
import { box, cutOut, holds, part, turnedOver, windowAround } from "./windows.js";

// The search of one frame.
export class Search {
  constructor({ finder, reader, layout }, frame) {
    Object.assign(this, { finder, reader, layout, frame, steps: reader.config.search, rows: 0, legible: [], evidence: [] });
  }

  // The layout's outputs.
  async run() {
    const { width, height } = this.frame;
    const longer = Math.max(width, height);
    let decided;
    for (const squares of this.steps.looks) {
      for (const [across, down, side] of squares) {
        await this.search(box((0.5 + across) * width, (0.5 + down) * height, side * longer, side * longer));
      }
      const input = new Float32Array(this.layout.config.input.shape[1]);
      input.set(this.evidence);
      decided = await this.layout.run(input);
      if (!decided.look_closer[0]) break;
    }
    return decided;
  }

  async search(square) {
    const { steps, frame, evidence, layout } = this;
    const found = await this.look(this.finder, square);
    if (!evidence.length) evidence.push(frame.width, frame.height, ...found.verdict);
    for (const [index, score] of found.scores.entries()) {
      if (score < steps.least_score || this.rows === layout.config.rows) break;
      const [across, down, width, height, angle] = found.boxes.slice(5 * index);
      const settled = await this.settled({ ...part(square, [across, down, width, height, 0]), angle }, score);
      if (!settled) continue;
      this.rows++;
      evidence.push(score, settled.x, settled.y, settled.width, settled.height, settled.angle);
      for (const shape of steps.views) {
        const seen = await this.look(this.reader, windowAround(settled, shape));
        evidence.push(...layout.config.reader_outputs.flatMap((name) => seen[name]));
      }
    }
  }

  // The box as the reader corrects it, unless it holds no number or one that has been read.
  async settled(box, score) {
    let seen;
    for (const shape of this.steps.corrections) {
      if (!this.isWorthReading(box)) return null;
      const window = windowAround(box, shape);
      seen = await this.look(this.reader, window);
      const aim = this.reader.config.details.aim[ranked(seen.aim)[0]];
      box = part(window, seen.box);
      if (aim === "no-number") return null;
      if (aim === "settled") break;
      if (aim === "upside-down") box = turnedOver(box);
    }
    if (!this.isWorthReading(box)) return null;
    if (seen.is_legible[0]) this.legible.push(box);
    return seen.is_legible[0] || score >= this.steps.strong_score ? box : null;
  }

  isWorthReading(box) {
    const { taller, longer } = this.steps;
    const isRead = this.legible.some((each) => holds(each, box) && box.height < taller * each.height && box.width < each.width + longer * each.height);
    return !isRead && box.width > 0 && box.height >= this.steps.smallest_pixels;
  }

  look(model, box) {
    return model.run(cutOut(this.frame, box, model));
  }
}
