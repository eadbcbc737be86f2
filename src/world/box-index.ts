const BOXES_PER_LEAF = 4;

/**
 * A bounding volume hierarchy over boxes, flattened in the order of a depth-first walk: a query goes on
 * to the next node when it overlaps this one, and to `skip` when it does not, so it needs no stack.
 */
export interface BoxIndex {
  /** Six numbers a node: the lowest x, y, z, then the highest. */
  readonly bounds: Float32Array;
  /** By node: the first node that is not below it. */
  readonly skip: Int32Array;
  /** Node `n` itself holds the items from `firstItem[n]` up to `firstItem[n + 1]`; inner nodes hold none. */
  readonly firstItem: Int32Array;
  readonly items: Int32Array;
}

/** Whether `box` touches the box that starts at `at` in `boxes`. */
export function touches(box: Float32Array, boxes: Float32Array, at: number): boolean {
  return (
    boxes[at] <= box[3] &&
    boxes[at + 3] >= box[0] &&
    boxes[at + 1] <= box[4] &&
    boxes[at + 4] >= box[1] &&
    boxes[at + 2] <= box[5] &&
    boxes[at + 5] >= box[2]
  );
}

/** Indexes boxes of six numbers each, splitting at the middle of the widest spread of their centres. */
export function buildBoxIndex(boxes: Float32Array): BoxIndex {
  const count = boxes.length / 6;
  const items = new Int32Array(count);
  // Centres move along with their items, so that every pass reads memory in order.
  const centres = new Float32Array(3 * count);
  for (let item = 0; item < count; item++) {
    items[item] = item;
    for (let axis = 0; axis < 3; axis++) {
      centres[3 * item + axis] = (boxes[6 * item + axis] + boxes[6 * item + 3 + axis]) / 2;
    }
  }

  const skip = new Int32Array(2 * count);
  const firstItem = new Int32Array(2 * count + 1);
  let nodes = 0;
  const addNode = (from: number, to: number): void => {
    const node = nodes++;
    firstItem[node] = from;
    if (to - from > BOXES_PER_LEAF) {
      const middle = split(items, centres, from, to);
      addNode(from, middle);
      addNode(middle, to);
    }
    skip[node] = nodes;
  };
  if (count > 0) addNode(0, count);
  firstItem[nodes] = count;

  const bounds = new Float32Array(6 * nodes);
  const index = { bounds, skip: skip.slice(0, nodes), firstItem: firstItem.slice(0, nodes + 1), items };
  fitBounds(index, boxes);
  return index;
}

/** Reorders a range into two halves, and returns where the second begins. */
function split(items: Int32Array, centres: Float32Array, from: number, to: number): number {
  let axis = 0;
  let widest = 0;
  let cut = 0;
  for (let candidate = 0; candidate < 3; candidate++) {
    let low = Infinity;
    let high = -Infinity;
    for (let at = 3 * from + candidate; at < 3 * to; at += 3) {
      if (centres[at] < low) low = centres[at];
      if (centres[at] > high) high = centres[at];
    }
    if (high - low > widest) {
      axis = candidate;
      widest = high - low;
      cut = (low + high) / 2;
    }
  }
  if (widest === 0) return (from + to) >> 1;

  let middle = from;
  for (let at = from; at < to; at++) {
    if (centres[3 * at + axis] >= cut) continue;
    const item = items[at];
    items[at] = items[middle];
    items[middle] = item;
    for (let part = 0; part < 3; part++) {
      const centre = centres[3 * at + part];
      centres[3 * at + part] = centres[3 * middle + part];
      centres[3 * middle + part] = centre;
    }
    middle++;
  }
  return middle;
}

/** Children come after their parent, so a backward pass finds them ready. */
function fitBounds({ bounds, skip, firstItem, items }: BoxIndex, boxes: Float32Array): void {
  for (let node = skip.length - 1; node >= 0; node--) {
    makeEmpty(bounds, 6 * node);
    if (skip[node] > node + 1) {
      enclose(bounds, 6 * node, bounds, 6 * (node + 1));
      enclose(bounds, 6 * node, bounds, 6 * skip[node + 1]);
    }
    for (let at = firstItem[node]; at < firstItem[node + 1]; at++) enclose(bounds, 6 * node, boxes, 6 * items[at]);
  }
}

/** Makes the box at `at` one that holds nothing, ready to `enclose` others. */
export function makeEmpty(boxes: Float32Array, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    boxes[at + axis] = Infinity;
    boxes[at + 3 + axis] = -Infinity;
  }
}

/** Grows the box at `at` to hold another. */
export function enclose(boxes: Float32Array, at: number, others: Float32Array, otherAt: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (others[otherAt + axis] < boxes[at + axis]) boxes[at + axis] = others[otherAt + axis];
    if (others[otherAt + 3 + axis] > boxes[at + 3 + axis]) boxes[at + 3 + axis] = others[otherAt + 3 + axis];
  }
}
