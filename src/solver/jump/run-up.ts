import { builtInWorld } from '../../collision/built-in.ts';
import { copyPlayer, createPlayer } from '../../level/state.ts';
import { flatLength } from '../../math/vec3.ts';
import type { Game } from '../../movement/game.ts';
import type { Player } from '../../movement/player.ts';
import { wrapDegrees } from '../../strafe/aim.ts';
import type { Search } from '../search.ts';
import { Beam, BOTH_SIDES, FREE_VIEW, type Rules, type Runner } from './beam.ts';
import { standingPlayer } from './flight.ts';
import type { Limits } from './limits.ts';
import { headingOf, MoveFinder } from './moves.ts';

/** A run-up never leads backwards, so it stays on a block that ends at the take-off. In degrees, as are the bins. */
const VEER = 88;
const HEADING_BIN = 2;
const VIEW_BIN = 4;
const WIDTH = 200;
const LONGEST_MSEC = 4000;
/** A run-up ends when the top speed has not risen by this much for this long. */
const NO_GAIN = 0.01;
const PATIENCE_MSEC = 250;
/** Degrees a second. Prestrafe rewards a steady turn one tick late, which a search by speed alone would not see. */
const STEADY_TURN = 60;
/** Moving a run to its place rounds its origins anew, which must not take its path over the limit. */
const PATH_MARGIN = 1e-3;

/** Run-ups from a standstill on level ground, for a jump along one heading. */
export class RunUp {
  private readonly game: Game;
  private readonly limits: Limits;
  private readonly heading: number;
  private readonly beam: Beam;
  private readonly finder: MoveFinder;

  constructor(game: Game, limits: Limits, heading: number) {
    const floor = builtInWorld('flat');
    this.game = game;
    this.limits = limits;
    this.heading = heading;
    this.beam = new Beam(game, floor, limits.maxTurn);
    this.finder = new MoveFinder(game, floor, limits);
  }

  /** The fastest runner at each heading and view, from any tick, with the fastest of all first. */
  async takeoffs(search: Search): Promise<Runner[]> {
    const { tickMsec } = this.game;
    const player = standingPlayer(this.game);
    const starts = Array.from({ length: VEER / HEADING_BIN + 1 }, (_, at) => {
      const yaw = this.beam.round(this.heading + 2 * HEADING_BIN * at - VEER);
      return { player, trail: { before: undefined, yaw, side: 1, turn: 1, strafes: 0, path: 0 } };
    });
    const fastest = new Map<number, Runner>();
    const styles = [{ sides: [1], leastTurn: (STEADY_TURN * tickMsec) / 1000 }, {}];
    for (const [at, style] of styles.entries()) {
      let runners: Runner[] = starts;
      let [top, sinceGain] = [0, 0];
      for (let msec = 0; msec < LONGEST_MSEC && sinceGain < PATIENCE_MSEC; msec += tickMsec) {
        runners = this.advance(runners, style);
        if (runners.length === 0) break;
        for (const runner of runners) this.keepIfFastest(runner, fastest);
        const speed = speedOf(runners[0].player);
        [top, sinceGain] = speed > top + NO_GAIN ? [speed, 0] : [top, sinceGain + tickMsec];
        if (search.due)
          await search.reportOrAbort({ stage: 'running up', done: (at + msec / LONGEST_MSEC) / styles.length });
      }
    }
    const takeoffs = [...fastest.values()].sort((a, b) => speedOf(b.player) - speedOf(a.player));
    return takeoffs.length > 0 ? takeoffs : starts;
  }

  /** One more tick on the ground. Those who would pass the end of the run-up drop out. */
  advance(runners: readonly Runner[], style: Partial<Rules>): Runner[] {
    if (runners.length === 0) return [];
    const { limits, heading } = this;
    const buttons = { jump: false, crouch: style.crouch ?? false };
    return this.beam.advance(runners, {
      ...buttons,
      moves: this.finder.find(runners[0].player, buttons).moves,
      sides: BOTH_SIDES,
      leastTurn: FREE_VIEW,
      mostPath: limits.runup - PATH_MARGIN,
      heading,
      veer: VEER,
      headingBin: HEADING_BIN,
      width: WIDTH,
      score: speedOf,
      ...style,
    });
  }

  private keepIfFastest({ player, trail }: Runner, fastest: Map<number, Runner>): void {
    const heading = headingOf(player);
    const viewMatters = Number.isFinite(Math.min(this.limits.maxTurn, this.limits.strafes));
    const view = viewMatters ? Math.floor(wrapDegrees(trail.yaw - heading) / VIEW_BIN) : 0;
    const key = (Math.floor(heading / HEADING_BIN) * 360 + view) * 2 + (trail.turn > 0 ? 1 : 0);
    const held = fastest.get(key)?.player;
    // A longer run-up must earn its length.
    if (held !== undefined && speedOf(player) <= speedOf(held) + NO_GAIN / 10) return;
    const kept = held ?? createPlayer(this.game);
    copyPlayer(kept, player);
    fastest.set(key, { player: kept, trail });
  }
}

export function speedOf({ velocity }: Player): number {
  return flatLength(velocity).value;
}
