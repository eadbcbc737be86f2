// From whole-number velocities to the commands that make them, each tried through the real `step`.

import type { Command } from '../../movement/command.ts';
import type { PushLaw } from '../../movement/limits.ts';
import { copyPlayer, type Player, step } from '../../movement/player.ts';
import { createPlayer } from '../../movement/state.ts';
import type { Arc, ArcVisitor } from './arc.ts';
import { ARC_ERROR } from './fan.ts';
import { arcOfKeys, keySets, sameWishes } from './keys.ts';
import { type Lattice, moveKey, type Path } from './lattice.ts';

/** A key that falls this little short of the best x before snapping is good enough, in units/s. */
const NEAR_ENOUGH = 1 / 32;
/** A yaw must add this much to be worth looking for. */
const WORTHWHILE = 1 / 256;

export class Presser implements ArcVisitor {
  private readonly lattice: Lattice;
  private readonly pushes: readonly PushLaw[];
  private readonly keySets: readonly Command[];
  private readonly arcs: Arc[] = [];
  private readonly player: Player;
  private readonly scratch: Player;
  private readonly measures: boolean;
  // The move being looked for, and the best command for it so far.
  private x = 0;
  private y = 0;
  private best: Command | undefined;
  private bestPace = 0.5;
  /** A point of an arc this near the cell is worth a try. */
  private margin = 0.5;

  constructor(lattice: Lattice, pushes: readonly PushLaw[]) {
    const { game, goal } = lattice.problem;
    this.lattice = lattice;
    this.pushes = pushes;
    this.keySets = keySets(lattice.problem, pushes);
    this.player = createPlayer(game);
    this.scratch = createPlayer(game);
    this.measures = goal === 'distance';
  }

  /** The commands for a path. If some of its moves cannot be made, it bars them and gives nothing. */
  async press({ cells }: Path): Promise<Command[] | undefined> {
    const { problem, grid, barred, search } = this.lattice;
    const { player } = this;
    const commands: Command[] = [];
    copyPlayer(player, createPlayer(problem.game, problem.start));
    for (const [tick, [x, y]] of cells.entries()) {
      const command = this.commandFor(x, y, commands.at(-1)?.yaw ?? 0);
      if (command === undefined) {
        barred.add(moveKey(grid, tick === 0 ? grid.start : grid.indexOf(...cells[tick - 1]), grid.indexOf(x, y)));
        // Going on from there finds all the others in one go.
        player.velocity.set([x, y]);
      } else {
        commands.push(command);
        step(player, command, problem.world);
      }
      if (search.due) await search.breathe({ stage: 'choosing keys', done: tick / cells.length });
    }
    return commands.length === cells.length ? commands : undefined;
  }

  /** Any mirror image of the velocity will do. */
  private commandFor(x: number, y: number, lastYaw: number): Command | undefined {
    const { moves, grid } = this.lattice;
    moves.floor = 0;
    moves.taken = undefined;
    moves.meet(this.player.velocity[0], this.player.velocity[1]);
    this.margin = (Math.abs(x) + Math.abs(y)) * ARC_ERROR;
    this.best = undefined;
    this.bestPace = Number.NEGATIVE_INFINITY;
    for (let image = 0; image < grid.images; image++) {
      grid.mirror(x, y, image);
      [this.x, this.y] = [grid.x, grid.y];
      const most = moves.paceOf(this.x, this.y);
      if (most === undefined) continue;
      const enough = this.measures ? most - NEAR_ENOUGH : Number.NEGATIVE_INFINITY;
      moves.cell.place(this.x, this.y);
      this.attempt({ msec: this.lattice.problem.msec, yaw: lastYaw });
      for (let choice = 0; choice < this.keySets.length && !(this.bestPace > enough); choice++) {
        this.arcOf(choice).survey(this);
      }
    }
    return this.best;
  }

  wants({ box }: Arc): boolean {
    const { cell } = this.lattice.moves;
    return (
      cell.meets(box[0], box[1], box[2], box[3], this.margin) && this.gains(cell.metX + Math.min(cell.right, box[1]))
    );
  }

  visit({ x, y, keys }: Arc, notch: number): void {
    const { cell } = this.lattice.moves;
    if (!cell.meets(x, x, y, y, this.margin) || !this.gains(cell.metX + x)) return;
    for (const command of sameWishes({ msec: this.lattice.problem.msec, ...keys }, notch)) {
      if (this.attempt(command)) return;
    }
  }

  private gains(pace: number): boolean {
    return this.best === undefined || (this.measures && pace > this.bestPace + WORTHWHILE);
  }

  /** Says whether the command makes the move, and keeps it if it is the best so far. */
  private attempt(command: Command): boolean {
    const { scratch } = this;
    copyPlayer(scratch, this.player);
    step(scratch, command, this.lattice.problem.world);
    if (scratch.velocity[0] !== this.x || scratch.velocity[1] !== this.y) return false;
    if (scratch.unsnapped[0] > this.bestPace) {
      this.best = command;
      this.bestPace = scratch.unsnapped[0];
    }
    return true;
  }

  private arcOf(choice: number): Arc {
    const { problem, moves } = this.lattice;
    const keys = this.keySets[choice];
    const turn = keys.right === 0 ? Math.max(...this.pushes.map((law) => law.turn)) : 0;
    this.arcs[choice] ??= arcOfKeys(problem, keys, turn, moves.cell);
    return this.arcs[choice];
  }
}
