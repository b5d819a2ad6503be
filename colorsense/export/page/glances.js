// Telling a new view from a shaken one, as in colorsense/live/glances.py.

const CHANNELS = [0, 1, 2];
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const middle = (values) => Float64Array.from(values).sort()[Math.floor(values.length / 2)];
// A pose is how far the hand has moved: across, down, closer and round. These leave it, or change one part each way.
const STILL = [0, 0, 0, 0];
const NUDGES = [STILL, ...STILL.flatMap((_, part) => [-1, 1].map((way) => STILL.map((_, at) => (at === part ? way : 0))))];

// For each of brightness, redness and blueness: a grid of samples sorted (`mix`), and the mean of each square of four
// (`layout`). Every second square is a cell, and `detail` is the mean difference between neighbouring cells.
function glanceAt({ data, width, height }, { glance_side: side, glance_floor: floor }) {
  const mix = CHANNELS.map(() => new Float64Array(side * side));
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const at = 4 * (Math.floor(((row + 0.5) / side) * height) * width + Math.floor(((column + 0.5) / side) * width));
      // Logarithms turn a change of exposure or white balance into a shift of all values.
      const [red, green, blue] = CHANNELS.map((channel) => Math.log(data[at + channel] + floor));
      [green, red - green, blue - green].forEach((value, channel) => (mix[channel][row * side + column] = value));
    }
  }
  const squares = [...Array(side - 1).keys()];
  const meanOfFour = (samples, at) => (samples[at] + samples[at + 1] + samples[at + side] + samples[at + side + 1]) / 4;
  const layout = mix.map((samples) => squares.map((row) => squares.map((column) => meanOfFour(samples, row * side + column))));
  const steps = [];
  for (const grid of layout) {
    for (let line = 0; line < grid.length; line += 2) {
      for (let at = 2; at < grid.length; at += 2) steps.push(grid[line][at] - grid[line][at - 2], grid[at][line] - grid[at - 2][line]);
    }
  }
  return { mix: mix.map((samples) => samples.sort()), layout, detail: mean(steps.map(Math.abs)) };
}

// How much has changed that a shaking hand and a drifting exposure do not explain, relative to the detail.
function unlikeness(glance, earlier, limits) {
  const gaps = CHANNELS.map((channel) => glance.mix[channel].map((value, at) => value - earlier.mix[channel][at]));
  // The middle gap is the camera's drift, even if the thing has come to fill more of the frame.
  const drift = limits.most_drift.map((most, channel) => Math.max(-most, Math.min(most, middle(gaps[channel]))));
  const mixChange = mean(CHANNELS.map((channel) => mean(gaps[channel].map((gap) => Math.abs(gap - drift[channel])))));

  // The cells are laid on the earlier layout, and each stride takes the nudge that makes them fit best.
  let [pose, layoutChange] = [STILL, 0];
  for (const stride of limits.fitting_strides) {
    const poses = NUDGES.map((nudge) => pose.map((part, at) => part + stride * nudge[at]));
    const misfits = poses.map((each) => misfit(glance.layout, earlier.layout, each, drift));
    layoutChange = Math.min(...misfits);
    pose = poses[misfits.indexOf(layoutChange)];
  }
  return (mixChange + layoutChange) / ((glance.detail + earlier.detail) / 2 + limits.least_detail);
}

function misfit(layout, earlier, [across, down, closer, turn], drift) {
  const side = layout[0].length;
  let [total, count] = [0, 0];
  for (let row = 0; row < side; row += 2) {
    for (let column = 0; column < side; column += 2) {
      const right = (2 * column - (side - 1)) / (side + 1);
      const below = (2 * row - (side - 1)) / (side + 1);
      const x = Math.floor(column + across + closer * right - turn * below + 0.5);
      const y = Math.floor(row + down + closer * below + turn * right + 0.5);
      if (Math.min(x, y) < 0 || Math.max(x, y) >= side) continue;
      for (const channel of CHANNELS) total += Math.abs(layout[channel][row][column] - drift[channel] - earlier[channel][y][x]);
      count += CHANNELS.length;
    }
  }
  return total / count;
}

// Finds the frames that differ from all those kept of this view, by much more than is usual for this hand.
export class ViewChanges {
  #limits;
  // The latest comes first.
  #kept = [];
  #keptAt = -Infinity;
  #changes = [];

  constructor(limits) {
    this.#limits = limits;
  }

  isNew(frame, seconds) {
    const limits = this.#limits;
    const glance = glanceAt(frame, limits);
    const isDue = seconds - this.#keptAt >= limits.keeping_seconds;
    let isNew = false;
    if (this.#kept.length) {
      const usual = middle(this.#changes) ?? limits.new_view_from;
      const mostShake = limits.new_view_from + limits.shake_allowance * usual;
      let change = Infinity;
      for (const earlier of this.#kept) {
        change = Math.min(change, unlikeness(glance, earlier, limits));
        if (change <= mostShake && !isDue) return false;
      }
      isNew = change > mostShake;
      this.#changes = [...this.#changes, change].slice(-limits.kept_changes);
    }
    this.#kept = isNew ? [glance] : [glance, ...this.#kept].slice(0, limits.kept_glances);
    this.#keptAt = seconds;
    return isNew;
  }
}
