// Recovers the position after any move of a plan from the compressed form that steps.rs writes. That form is a list of
// runs, each repeating one step, with cells given as offsets from the first piece (the anchor). Frames are computed on
// demand, so a plan may have millions of moves.

export class Frames {
  constructor({ runs, steps }) {
    let [first, row, col] = [0, 0, 0];
    // Each run with the number of its first frame, and the anchor before that frame.
    this.runs = runs.map(([index, count]) => {
      const run = { step: steps[index], first, row, col };
      first += count;
      row += count * run.step.shift[0];
      col += count * run.step.shift[1];
      return run;
    });
    this.last = first - 1;
  }

  /** The index of the run that holds a frame. */
  find(number) {
    let [low, high] = [0, this.runs.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.runs[middle].first <= number) low = middle;
      else high = middle;
    }
    return low;
  }

  /** The frame after `number` moves, with cells as [row, column] from 0. */
  at(number) {
    const { step, first, row, col } = this.runs[this.find(number)];
    const times = number - first + 1;
    const anchor = [row + times * step.shift[0], col + times * step.shift[1]];
    const cell = ([down, across]) => [anchor[0] + down, anchor[1] + across];
    const piece = ([letter, offset]) => ({ letter, cell: cell(offset) });
    const event = ([rule, phrase, who, offset]) => ({
      rule,
      sentence: phrase.replaceAll("{who}", who).replaceAll("{at}", cellName(cell(offset))),
      cell: cell(offset),
    });
    return {
      move: step.move,
      status: step.status,
      anchor,
      pieces: step.pieces.map(piece),
      eaten: step.eaten.map(piece),
      trail: step.trail?.map(cell),
      events: step.events.map(event),
    };
  }

  /** The anchor's path up to a frame, as a list of at most about `most` of its corners. */
  route(number, most) {
    const end = this.find(number);
    const corners = [];
    for (let index = 1; index <= end; index += Math.ceil(end / most)) {
      corners.push([this.runs[index].row, this.runs[index].col]);
    }
    return [...corners, this.at(number).anchor];
  }
}

export const cellName = ([row, col]) => `${row + 1},${col + 1}`;
