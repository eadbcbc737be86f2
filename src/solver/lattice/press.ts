// From whole-number velocities to the commands that make them, each tried through the real `step`.

import type { Command } from '../../movement/command.ts';
import type { PushLaw } from '../../movement/limits.ts';
import { copyPlayer, type Player, step } from '../../movement/player.ts';
import { createPlayer } from '../../movement/state.ts';
import { Arc, type ArcVisitor, NOTCHES } from './arc.ts';
import { type Lattice, moveKey, type Path } from './lattice.ts';

const FULL_KEY = 127;
/** A key that falls this little short of the best x before snapping is good enough, in units/s. */
const NEAR_ENOUGH = 1 / 32;
/** A yaw must add this much to be worth looking for. */
const WORTHWHILE = 1 / 256;
/** A velocity against the wish that friction does not stop. */
const BACKWARDS = -1000;

/** Every set of keys worth trying, those of a keyboard first. Mirror images differ only by a turn of the view. */
function keySets(inAir: boolean): Command[] {
  const keyboard = [
    { forward: 1, right: 1 },
    { forward: 0, right: 1 },
    { forward: 1, right: 0 },
  ];
  const held = inAir ? [{}, { jump: true }, { walk: true }, { jump: true, walk: true }] : [{}, { walk: true }];
  const weaker = Array.from({ length: FULL_KEY - 1 }, (_, less) => (FULL_KEY - 1 - less) / FULL_KEY);
  return [
    { forward: 0, right: 0 },
    ...held.flatMap((buttons) => keyboard.map((keys) => ({ ...keys, ...buttons }))),
    // One key eased off turns the wish by a part of a step of yaw, and both eased off weaken it.
    ...weaker.flatMap((key) => [
      { forward: 1, right: key },
      { forward: key, right: key },
      { forward: 0, right: key },
    ]),
  ];
}

export class Presser implements ArcVisitor {
  private readonly lattice: Lattice;
  private readonly pushes: readonly PushLaw[];
  private readonly keySets: readonly Command[];
  private readonly arcs: Arc[] = [];
  private readonly player: Player;
  private readonly scratch: Player;
  private readonly measures: boolean;
  // The move being looked for, the keys being tried, and the best command for it so far.
  private x = 0;
  private y = 0;
  private keys: Command = {};
  private best: Command | undefined;
  private bestPace = 0.5;

  constructor(lattice: Lattice, pushes: readonly PushLaw[]) {
    const { game, medium, goal } = lattice.problem;
    this.lattice = lattice;
    this.pushes = pushes;
    this.keySets = keySets(medium === 'air');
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
        barred.add(moveKey(grid, tick === 0 ? -1 : grid.indexOf(...cells[tick - 1]), grid.indexOf(x, y)));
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
    this.best = undefined;
    this.bestPace = Number.NEGATIVE_INFINITY;
    for (let image = 0; image < grid.images; image++) {
      grid.mirror(x, y, image);
      [this.x, this.y] = [grid.x, grid.y];
      const most = moves.paceOf(this.x, this.y);
      if (most === undefined) continue;
      const enough = this.measures ? most - NEAR_ENOUGH : Number.NEGATIVE_INFINITY;
      moves.cell.place(this.x, this.y);
      for (let choice = 0; choice < this.keySets.length && !(this.bestPace > enough); choice++) {
        this.keys = this.keySets[choice];
        if (choice === 0) this.attempt(lastYaw);
        else this.arcOf(choice).survey(this);
      }
    }
    return this.best;
  }

  wants({ box }: Arc): boolean {
    const { left, right, bottom, top, metX } = this.lattice.moves.cell;
    return (
      box[0] <= right &&
      box[1] >= left &&
      box[2] <= top &&
      box[3] >= bottom &&
      this.gains(metX + Math.min(right, box[1]))
    );
  }

  visit({ x, y }: Arc, notch: number): void {
    const { left, right, bottom, top, metX } = this.lattice.moves.cell;
    if (x < left || x > right || y < bottom || y > top || !this.gains(metX + x)) return;
    this.attempt((((notch << 16) >> 16) * 360) / NOTCHES);
  }

  private gains(pace: number): boolean {
    return this.best === undefined || (this.measures && pace > this.bestPace + WORTHWHILE);
  }

  private attempt(yaw: number): void {
    const { scratch } = this;
    const { msec, world } = this.lattice.problem;
    const command = { msec, ...this.keys, yaw };
    copyPlayer(scratch, this.player);
    step(scratch, command, world);
    if (scratch.velocity[0] !== this.x || scratch.velocity[1] !== this.y || scratch.unsnapped[0] <= this.bestPace)
      return;
    this.best = command;
    this.bestPace = scratch.unsnapped[0];
  }

  /** From the game's own account of a push under these keys from rest, and of one that brakes. */
  private arcOf(choice: number): Arc {
    if (this.arcs[choice] !== undefined) return this.arcs[choice];
    const { msec, world } = this.lattice.problem;
    const command = { msec, ...this.keySets[choice] };
    const { scratch } = this;
    const { push } = scratch;
    const tryFrom = (x: number, y: number): void => {
      copyPlayer(scratch, this.player);
      scratch.velocity.set([x, y]);
      step(scratch, command, world);
    };
    tryFrom(0, 0);
    const [wishX, wishY] = push.wishdir;
    const { wishspeed, step: size } = push;
    tryFrom(BACKWARDS * wishX, BACKWARDS * wishY);
    const { turn = 0 } = this.pushes.find((law) => law.keys === 'ahead' && command.right === 0) ?? {};
    const law = { wishspeed, step: size, brakeWishspeed: push.wishspeed, brakeStep: push.step, turn };
    this.arcs[choice] = new Arc({ ...law, keys: 'any' }, this.lattice.moves.cell, wishX, wishY);
    return this.arcs[choice];
  }
}
