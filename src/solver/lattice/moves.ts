import { copyPlayer, createPlayer } from '../../level/state.ts';
import { step } from '../../level/step.ts';
import { DOUBLE } from '../../math/scalar.ts';
import type { PushLaw } from '../../movement/limits.ts';
import type { Player } from '../../movement/player.ts';
import type { Problem } from '../straight/problem.ts';
import type { Arc, ArcVisitor } from './arc.ts';
import { Cell, ROUNDING } from './cell.ts';
import { ARC_ERROR, Fan } from './fan.ts';
import type { Grid } from './grid.ts';
import { arcOfKeys } from './keys.ts';
import { Referee } from './referee.ts';

/** The share of its length by which a push errs. */
const PUSH_ERROR = 16 * ROUNDING;
/** Caution never takes more than this from a side of a cell, in units/s. */
const MOST_GRAZE = 1 / 32;
/** How closely the greatest x of an arc in a cell is found, in units/s. */
const ARC_PRECISION = 1 / 4;
/** What trying a point of an arc costs, in cells tried. */
const ARC_WORK = 8;
/** A larger box around a stretch of an arc is halved without a look at its cells. */
const WIDEST_BOX = 4;

export const WHOLE_ROW: number = 1 << 20;

/** Lists the whole-number velocities that one tick may lead to. It may list one too many, but never one too few. */
export class Moves implements ArcVisitor {
  readonly cell: Cell;
  readonly referee: Referee;
  /** The list: each move's velocity, and the greatest x that it can have before snapping. */
  count = 0;
  readonly xs: Int32Array;
  readonly ys: Int32Array;
  readonly pace: Float64Array;
  /** Moves with a lower speed² are left out... */
  floor: number = DOUBLE;
  /** ...as are those whose bit is set here... */
  taken: Int32Array | undefined = undefined;
  /** ...and all but this many from the right of each row. */
  rim: number = WHOLE_ROW;
  /** Whether each row also gets the cell left of those, at its best, to stand for all that lie further left. */
  sheds = false;
  /** Whether moves by air control, which are slow to find, are listed. */
  controls = true;
  /**
   * Leaves out moves that come less far into their cell than this share of the speed. The list is then no bound,
   * but commands for it are easier to find.
   */
  caution = 0;
  /** How many cells and rows have been tried, over all lists. */
  work = 0.5;

  private readonly problem: Problem;
  private readonly grid: Grid;
  private readonly fans: readonly Fan[];
  private readonly arcs: readonly Arc[];
  private readonly measures: boolean;
  private readonly rested: Player;
  private readonly scratch: Player;
  private readonly coast: { readonly msec: number };
  private readonly fanRadius: number;
  /** A square around the met velocity, with each listed move's place in the list. */
  readonly span: number;
  private readonly places: Int32Array;
  private corner = 0;

  constructor(problem: Problem, pushes: readonly PushLaw[], grid: Grid) {
    this.floor = 0;
    this.problem = problem;
    this.grid = grid;
    this.cell = new Cell(problem.game.snap, problem.medium);
    this.referee = new Referee(problem, grid);
    this.fans = pushes.filter((law) => law.turn === 0).map((law) => new Fan(problem, law, this.cell, this.referee));
    this.arcs = pushes
      .filter((law) => law.turn > 0)
      .map((law) => arcOfKeys(problem, { forward: 1 }, law.turn, this.cell));
    this.measures = problem.goal === 'distance';
    this.rested = createPlayer(problem.game, problem.start);
    this.scratch = createPlayer(problem.game);
    this.coast = { msec: problem.msec };
    this.fanRadius = Math.max(...this.fans.map((fan) => fan.radius));
    this.cell.blur = this.fanRadius * PUSH_ERROR;
    this.span = spanOf(pushes);
    this.places = new Int32Array(this.span * this.span);
    this.xs = new Int32Array(this.places.length);
    this.ys = new Int32Array(this.places.length);
    this.pace = new Float64Array(this.places.length);
  }

  /** Sets the velocity to move from. Friction is the game's own, from a tick without keys. */
  meet(x: number, y: number): void {
    const { cell, scratch, problem } = this;
    cell.metX = x;
    cell.metY = y;
    if (problem.medium === 'ground' || x * x + y * y < 1) {
      copyPlayer(scratch, this.rested);
      scratch.velocity[0] = x;
      scratch.velocity[1] = y;
      step(scratch, this.coast, problem.world);
      cell.metX = scratch.push.met[0];
      cell.metY = scratch.push.met[1];
    }
    for (let fan = 0; fan < this.fans.length; fan++) this.fans[fan].begin();
  }

  /** Whether a push without air control can lead there. */
  reaches(x: number, y: number): boolean {
    this.cell.place(x, y);
    for (let fan = 0; fan < this.fans.length; fan++) if (this.fans[fan].reaches()) return true;
    return false;
  }

  /** The greatest x before snapping of one move, if it is a move at all. It uses up the list. */
  paceOf(x: number, y: number): number | undefined {
    const { metX, metY } = this.cell;
    if (Math.max(Math.abs(x - metX), Math.abs(y - metY)) > (this.span >> 1) - 1) return undefined;
    this.clear();
    this.tryCell(x, y);
    this.listArcs();
    const place = this.find(x, y);
    return place < 0 ? undefined : this.pace[place];
  }

  list(): void {
    const { metX, metY, radius, blur } = this.cell;
    this.clear();
    if (this.caution > 0) this.cell.blur = -Math.min(MOST_GRAZE, this.caution * (Math.abs(metX) + Math.abs(metY)));
    const reach = this.fanRadius;
    for (let y = Math.ceil(metY - reach - radius) | 0; y <= metY + reach + radius; y++) {
      const apart = Math.max(0, Math.abs(y - metY) - radius);
      const half = Math.sqrt(Math.max(0, reach * reach - apart * apart)) + radius;
      this.listRow(y, Math.ceil(metX - half) | 0, Math.floor(metX + half) | 0);
    }
    this.cell.blur = blur;
    if (this.controls) this.listArcs();
  }

  private clear(): void {
    const { cell, span } = this;
    this.count = 0;
    this.corner = (Math.round(cell.metY) - (span >> 1)) * span + Math.round(cell.metX) - (span >> 1);
  }

  private listArcs(): void {
    const { cell, span, arcs } = this;
    const { metX, metY, blur } = cell;
    for (let arc = 0; arc < arcs.length; arc++) {
      // An arc's points take the error of the projection too.
      cell.blur = (Math.abs(metX) + Math.abs(metY) + 2 * span) * ARC_ERROR;
      arcs[arc].survey(this);
    }
    cell.blur = blur;
  }

  private listRow(y: number, first: number, last: number): void {
    const { taken, grid } = this;
    const row = grid.indexOf(0, y);
    const tooSlow = this.floor > y * y ? Math.ceil(Math.sqrt(this.floor - y * y)) | 0 : 0;
    const full = this.count + this.rim;
    let tried = 1;
    for (let x = last; x >= first && this.count < full; x--) {
      if (x < tooSlow && x > -tooSlow) x = 1 - tooSlow;
      else if (taken === undefined) {
        this.tryCell(x, y);
        tried++;
      } else {
        const at = row + x;
        const free = ~taken[at >> 5] << (31 - (at & 31));
        if (free < 0) this.tryCell(x, y);
        else x -= Math.min(Math.clz32(free) - 1, at & 31);
        tried++;
      }
    }
    this.work += tried;
    if (this.sheds && this.count === full) this.addStandIn(this.xs[full - 1] - 1, y);
  }

  private addStandIn(x: number, y: number): void {
    const { cell, grid } = this;
    if (!grid.allows(x, y)) return;
    cell.place(x, y);
    this.pace[this.add(x, y)] = cell.metX + cell.right + 2 * (Math.abs(x) + this.span) * PUSH_ERROR + cell.blur;
  }

  private tryCell(x: number, y: number): void {
    const { cell, fans } = this;
    cell.place(x, y);
    let pace = Number.NEGATIVE_INFINITY;
    for (let at = 0; at < fans.length && pace < cell.right; at++) {
      const fan = fans[at];
      if (!fan.reaches()) continue;
      if (this.measures) fan.findRightmost();
      pace = Math.max(pace, this.measures ? fan.rightmost : cell.right);
    }
    if (pace === Number.NEGATIVE_INFINITY) return;
    this.pace[this.add(x, y)] = cell.metX + pace + Math.abs(x) * PUSH_ERROR + cell.blur;
  }

  private add(x: number, y: number): number {
    this.xs[this.count] = x;
    this.ys[this.count] = y;
    this.places[y * this.span + x - this.corner] = this.count;
    return this.count++;
  }

  /** The move's place in the list, or -1. Stale entries of `places` give themselves away. */
  private find(x: number, y: number): number {
    const place = this.places[y * this.span + x - this.corner];
    return place < this.count && this.xs[place] === x && this.ys[place] === y ? place : -1;
  }

  private isWanted(x: number, y: number): boolean {
    if (x * x + y * y < this.floor) return false;
    const at = this.grid.indexOf(x, y);
    return this.taken === undefined || (this.taken[at >> 5] & (1 << (at & 31))) === 0;
  }

  wants({ box, slowest, fastest }: Arc): boolean {
    const { cell } = this;
    const { metX, metY, blur, radius } = cell;
    this.work += ARC_WORK;
    if ((fastest + 2 * radius) * (fastest + 2 * radius) < this.floor) return false;
    if (box[1] - box[0] > WIDEST_BOX || box[3] - box[2] > WIDEST_BOX) return true;
    const left = cell.snap(metX + box[0] - blur);
    const right = cell.snap(metX + box[1] + blur);
    const top = cell.snap(metY + box[3] + blur);
    for (let y = cell.snap(metY + box[2] - blur); y <= top; y++) {
      for (let x = left; x <= right; x++) {
        if (!this.isWanted(x, y)) continue;
        const place = this.find(x, y);
        if (place >= 0 && !this.measures) continue;
        cell.place(x, y);
        if (place >= 0 && this.pace[place] >= metX + Math.min(cell.right, box[1] + blur)) continue;
        if (cell.leastSpeed <= fastest && cell.mostSpeed >= slowest) return true;
      }
    }
    return false;
  }

  visit(arc: Arc, notch: number): void {
    const { cell } = this;
    const { metX, metY, blur } = cell;
    const right = cell.snap(metX + arc.x + blur);
    const top = cell.snap(metY + arc.y + blur);
    for (let y = cell.snap(metY + arc.y - blur); y <= top; y++) {
      for (let x = cell.snap(metX + arc.x - blur); x <= right; x++) {
        if (!this.isWanted(x, y)) continue;
        cell.place(x, y);
        const pace = metX + Math.min(cell.right, arc.x + ARC_PRECISION);
        const place = this.find(x, y);
        if (place >= 0) this.pace[place] = Math.max(pace, this.pace[place]);
        else if (cell.meets(arc.x, arc.x, arc.y, arc.y, -2 * blur) || this.referee.allows(cell, arc.keys, notch)) {
          this.pace[this.add(x, y)] = pace;
        }
      }
    }
  }
}

/** The side of a square that holds all the moves of one velocity, and the boxes in which arcs are looked for. */
export function spanOf(pushes: readonly PushLaw[]): number {
  return 2 * Math.ceil(Math.max(...pushes.map((law) => law.brakeStep + law.turn))) + 17;
}
