// Telling a new view from a shaken one, as in colorsense/live/glances.py.

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

// For each of brightness, redness and blueness: a grid of samples sorted (`mix`), and their means over cells (`layout`).
function glanceAt({ data, width, height }, limits) {
  const { glance_cells: cells, samples_across_a_cell: perCell } = limits;
  const side = cells * perCell;
  const channels = [0, 1, 2].map(() => ({ mix: new Float64Array(side * side), layout: new Float64Array(cells * cells) }));
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const at = 4 * (Math.floor(((row + 0.5) / side) * height) * width + Math.floor(((column + 0.5) / side) * width));
      // Logarithms turn a change of exposure or white balance into a shift of all values.
      const [red, green, blue] = [0, 1, 2].map((channel) => Math.log(data[at + channel] + limits.glance_floor));
      const cell = Math.floor(row / perCell) * cells + Math.floor(column / perCell);
      [green, red - green, blue - green].forEach((value, channel) => {
        channels[channel].mix[row * side + column] = value;
        channels[channel].layout[cell] += value / perCell ** 2;
      });
    }
  }
  for (const { mix } of channels) mix.sort();
  return channels;
}

// How much has changed that a shaking hand and a drifting exposure do not explain, relative to the contrast.
function unlikeness(glance, earlier, limits) {
  const { glance_cells: cells, shake_cells: reach, most_drift: mostDrift } = limits;
  const overChannels = (measure) => mean([0, 1, 2].map(measure));
  const means = earlier.map(({ mix }) => mean(mix));
  const drift = glance.map(({ mix }, channel) => Math.max(-mostDrift[channel], Math.min(mostDrift[channel], mean(mix) - means[channel])));
  const mixChange = overChannels((channel) => mean(glance[channel].mix.map((value, at) => Math.abs(value - earlier[channel].mix[at] - drift[channel]))));

  // The middle of the new layout is laid on the earlier one, wherever it fits best.
  function misfit(channel, shift) {
    let total = 0;
    for (let row = reach; row < cells - reach; row++) {
      for (let at = row * cells + reach; at < (row + 1) * cells - reach; at++) {
        total += Math.abs(glance[channel].layout[at] - earlier[channel].layout[at + shift] - drift[channel]);
      }
    }
    return total / (cells - 2 * reach) ** 2;
  }
  const steps = Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
  const shifts = steps.flatMap((down) => steps.map((across) => down * cells + across));
  const layoutChange = Math.min(...shifts.map((shift) => overChannels((channel) => misfit(channel, shift))));

  const contrast = overChannels((channel) => mean(earlier[channel].mix.map((value) => Math.abs(value - means[channel]))));
  return (mixChange + limits.layout_weight * layoutChange) / (contrast + limits.least_contrast);
}

// Finds the frames that differ from those of a moment ago by much more than is usual for this hand.
export class ViewChanges {
  #limits;
  #earlier = [];
  #changes = [];

  constructor(limits) {
    this.#limits = limits;
  }

  isNew(frame, seconds) {
    const limits = this.#limits;
    const glance = glanceAt(frame, limits);
    let isNew = false;
    while (this.#earlier.length > 1 && seconds - this.#earlier[0].seconds >= limits.look_back_seconds) this.#earlier.shift();
    if (this.#earlier.length) {
      const change = unlikeness(glance, this.#earlier[0].glance, limits);
      const usual = Float64Array.from(this.#changes).sort()[Math.floor(this.#changes.length / 2)] ?? limits.new_view_from;
      isNew = change > limits.new_view_from + limits.shake_allowance * usual;
      this.#changes = [...this.#changes, change].slice(-limits.shake_frames);
    }
    if (isNew) this.#earlier = [];
    this.#earlier.push({ seconds, glance });
    return isNew;
  }
}
