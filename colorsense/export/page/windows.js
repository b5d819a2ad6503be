// Tilted boxes and the pixels in them, as in colorsense/numbers/windows.py. A frame is an ImageData.

export const box = (x, y, width, height, angle = 0) => ({ x, y, width, height, angle });

export function point(box, across, down) {
  const [dx, dy, cos, sin] = [across * box.width, down * box.height, Math.cos(box.angle), Math.sin(box.angle)];
  return [box.x + dx * cos - dy * sin, box.y + dx * sin + dy * cos];
}

function offset(box, other) {
  const [dx, dy, cos, sin] = [other.x - box.x, other.y - box.y, Math.cos(box.angle), Math.sin(box.angle)];
  return [dx * cos + dy * sin, dy * cos - dx * sin];
}

export function holds(box, other) {
  const [along, below] = offset(box, other);
  return Math.abs(along) < box.width / 2 && Math.abs(below) < box.height / 2;
}

export const turnedOver = (box) => ({ ...box, angle: box.angle + Math.PI });

// `shape` is one of the windows under `search` in the reader's config.
export function windowAround(number, shape) {
  const centre = point(number, shape.along + (shape.beyond * number.height) / number.width, shape.down);
  const width = Math.max(shape.lengths * number.width + shape.beside * number.height, shape.narrowest * number.height);
  return box(...centre, shape.flip * width, shape.tall * number.height, number.angle + shape.turn);
}

export function part(whole, [across, down, width, height, slope]) {
  const angle = whole.angle + Math.atan((slope * whole.height) / whole.width);
  return box(...point(whole, across, down), width * whole.width, height * whole.height, angle);
}

// RGB levels at the model's input size. Each is the mean of a grid of bilinear samples, and the frame's edge repeats.
export function cutOut(frame, box, model) {
  const [, rows, columns] = model.config.input.shape;
  const samples = Math.min(4, Math.ceil(Math.max(Math.abs(box.width) / columns, box.height / rows)));
  const [wide, tall, { data, width, height }] = [columns * samples, rows * samples, frame];
  const [stepX, stepY] = [(Math.cos(box.angle) * box.width) / wide, (Math.sin(box.angle) * box.width) / wide];
  const levels = new Float32Array(rows * columns * 3);
  for (let row = 0; row < tall; row++) {
    const [startX, startY] = point(box, 0.5 / wide - 0.5, (row + 0.5) / tall - 0.5);
    for (let column = 0; column < wide; column++) {
      const x = Math.min(Math.max(startX + column * stepX - 0.5, 0), width - 1);
      const y = Math.min(Math.max(startY + column * stepY - 0.5, 0), height - 1);
      const right = x - (x | 0), below = y - (y | 0), from = ((y | 0) * width + (x | 0)) * 4;
      const across = right ? 4 : 0, down = below ? width * 4 : 0;
      const to = (((row / samples) | 0) * columns + ((column / samples) | 0)) * 3;
      for (let channel = 0; channel < 3; channel++) {
        const at = from + channel;
        const upper = data[at] + (data[at + across] - data[at]) * right;
        const lower = data[at + down] + (data[at + down + across] - data[at + down]) * right;
        levels[to + channel] += (upper + (lower - upper) * below) / (samples * samples);
      }
    }
  }
  return levels;
}
