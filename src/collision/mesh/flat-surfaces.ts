// Float32 leaves the triangles of a flat ramp a little askew, and a sliver's normal can point anywhere.
// So each connected flat surface is found, and given one plane. Its seams are then not there to be hit.

import { areaVector, FLATNESS, type Triangles, weld, width } from './triangles.ts';

/** How many surfaces may search the triangles of one vertex. The tip of a cone would take quadratic time without it. */
const MAX_VISITS = 8;
/** A part of a normal that is smaller than this may be rounding. */
const SLIGHT_TILT = 1 / 1024;
const NONE = -1;

/** Gives each triangle a plane that its corners are within `FLATNESS` of. */
export function findPlanes(corners: Float32Array): Pick<Triangles, 'planes' | 'planeOf'> {
  const finder = new SurfaceFinder(corners);
  for (const seed of widestFirst(corners)) if (finder.planeOf[seed] === NONE) finder.growFrom(seed);
  return { planes: finder.planes.slice(0, 4 * finder.planeCount), planeOf: finder.planeOf };
}

/** The triangles, sorted by width to within a factor of two. */
function widestFirst(corners: Float32Array): Int32Array {
  const ranks = new Uint8Array(corners.length / 9);
  const starts = new Int32Array(34);
  for (let triangle = 0; triangle < ranks.length; triangle++) {
    ranks[triangle] = Math.clz32(64 * width(corners, 9 * triangle));
    starts[ranks[triangle] + 1]++;
  }
  for (let rank = 1; rank < starts.length; rank++) starts[rank] += starts[rank - 1];
  const order = new Int32Array(ranks.length);
  for (let triangle = 0; triangle < ranks.length; triangle++) order[starts[ranks[triangle]]++] = triangle;
  return order;
}

class SurfaceFinder {
  readonly planes: Float64Array;
  readonly planeOf: Int32Array;
  planeCount = 0;

  private readonly corners: Float32Array;
  /** A vertex goes by its first corner, from which `nextCorner` leads through the others. */
  private readonly vertexOf: Int32Array;
  private readonly nextCorner: Int32Array;
  private readonly visits: Uint8Array;
  private readonly lastVisitor: Int32Array;

  /** The surface being grown: its triangles, their summed area vectors, and their centres weighted by area. */
  private readonly members: Int32Array;
  private size = 0;
  private readonly areaSum = new Float64Array(3);
  private readonly centreSum = new Float64Array(3);
  private weight = 0;
  private readonly plane = new Float64Array(4);
  private readonly area = new Float64Array(3);
  /** The least and the greatest of `direction · corner` over its corners. */
  private readonly direction = new Float64Array(3);
  private readonly span = new Float64Array(2);

  constructor(corners: Float32Array) {
    const count = corners.length / 9;
    this.corners = corners;
    this.planes = new Float64Array(4 * count + 4);
    this.planeOf = new Int32Array(count).fill(NONE);
    this.members = new Int32Array(count);
    this.vertexOf = weld(corners);
    this.nextCorner = new Int32Array(3 * count).fill(NONE);
    this.visits = new Uint8Array(3 * count);
    this.lastVisitor = new Int32Array(3 * count).fill(NONE);
    for (let corner = 0; corner < 3 * count; corner++) {
      const vertex = this.vertexOf[corner];
      if (vertex === corner) continue;
      this.nextCorner[corner] = this.nextCorner[vertex];
      this.nextCorner[vertex] = corner;
    }
  }

  growFrom(seed: number): void {
    const { members } = this;
    this.begin(seed);
    for (let member = 0; member < this.size; member++) {
      for (let corner = 0; corner < 3; corner++) this.addNeighbours(this.vertexOf[3 * members[member] + corner], seed);
    }
    this.storePlane();
    if (this.size === 1) return;

    // On a very gentle curve, the plane can drift away from triangles that joined early.
    let strays = 0;
    for (let member = 0; member < this.size; member++) {
      if (!this.liesInPlane(members[member])) members[strays++] = members[member];
    }
    if (strays === this.size) this.planeCount--;
    while (strays > 0) {
      const first = members[0];
      this.begin(members[--strays]);
      this.storePlane();
      members[0] = first;
    }
  }

  private begin(seed: number): void {
    this.size = 0;
    this.weight = 0;
    for (let axis = 0; axis < 3; axis++) this.areaSum[axis] = this.centreSum[axis] = 0;
    this.add(seed);
  }

  private addNeighbours(vertex: number, seed: number): void {
    if (this.lastVisitor[vertex] === seed || this.visits[vertex] === MAX_VISITS) return;
    this.lastVisitor[vertex] = seed;
    this.visits[vertex]++;
    for (let corner = vertex; corner !== NONE; corner = this.nextCorner[corner]) {
      const triangle = (corner / 3) | 0;
      if (this.planeOf[triangle] === NONE && this.liesInPlane(triangle)) this.add(triangle);
    }
  }

  private liesInPlane(triangle: number): boolean {
    const { corners, plane } = this;
    for (let at = 9 * triangle; at < 9 * triangle + 9; at += 3) {
      const height = corners[at] * plane[0] + corners[at + 1] * plane[1] + corners[at + 2] * plane[2] - plane[3];
      if (Math.abs(height) > FLATNESS) return false;
    }
    return true;
  }

  /** Errors along inner edges cancel in the sum, so the plane gets truer as the surface grows. */
  private add(triangle: number): void {
    const { corners, area, areaSum, centreSum, plane } = this;
    const at = 9 * triangle;
    this.members[this.size++] = triangle;
    this.planeOf[triangle] = this.planeCount;
    areaVector(area, corners, at);
    const winding = area[0] * areaSum[0] + area[1] * areaSum[1] + area[2] * areaSum[2] < 0 ? -1 : 1;
    const weight = Math.abs(area[0]) + Math.abs(area[1]) + Math.abs(area[2]);
    this.weight += 3 * weight;
    for (let axis = 0; axis < 3; axis++) {
      plane[axis] = areaSum[axis] += winding * area[axis];
      centreSum[axis] += weight * (corners[at + axis] + corners[at + 3 + axis] + corners[at + 6 + axis]);
    }
    normalize(plane);
    plane[3] = (plane[0] * centreSum[0] + plane[1] * centreSum[1] + plane[2] * centreSum[2]) / this.weight;
  }

  /** Stores the plane. A floor comes out exactly level and a wall exactly upright: Xonotic steps up nothing else. */
  private storePlane(): void {
    const { plane, direction, span } = this;
    for (let axis = 0; axis < 3; axis++) {
      if (plane[axis] === 0 || Math.abs(plane[axis]) > SLIGHT_TILT) continue;
      for (let part = 0; part < 3; part++) direction[part] = part === axis ? plane[axis] : 0;
      this.measureSpan();
      if (span[1] - span[0] <= FLATNESS) plane[axis] = 0;
    }
    normalize(plane);
    // A player slides along the normal as float32, so that is the one to test against.
    for (let axis = 0; axis < 3; axis++) direction[axis] = plane[axis] = Math.fround(plane[axis]);
    this.measureSpan();
    plane[3] = (span[0] + span[1]) / 2;
    for (let part = 0; part < 4; part++) this.planes[4 * this.planeCount + part] = plane[part];
    this.planeCount++;
  }

  private measureSpan(): void {
    const { corners, members, direction, span } = this;
    span[0] = Infinity;
    span[1] = -Infinity;
    for (let member = 0; member < this.size; member++) {
      for (let at = 9 * members[member]; at < 9 * members[member] + 9; at += 3) {
        const along = corners[at] * direction[0] + corners[at + 1] * direction[1] + corners[at + 2] * direction[2];
        if (along < span[0]) span[0] = along;
        if (along > span[1]) span[1] = along;
      }
    }
  }
}

function normalize(vector: Float64Array): void {
  const length = Math.sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]) || 1;
  vector[0] /= length;
  vector[1] /= length;
  vector[2] /= length;
}
