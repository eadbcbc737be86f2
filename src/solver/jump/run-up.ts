import { copyPlayer, createPlayer } from '../../level/state.ts';
import type { Game } from '../../movement/game.ts';
import { wrapDegrees } from '../../strafe/aim.ts';
import { A, headingOf, speedOf, W, WA } from '../../strafe/steering.ts';
import type { Beam, BeamNode, TickRules } from '../beam.ts';
import { moveOf, paysForTurning } from '../moves.ts';
import type { Search } from '../search.ts';
import type { Limits } from './limits.ts';
import { jumpMoves } from './moves.ts';

/** A run-up never leads backwards, so it stays on a block that ends at the take-off. In degrees, as are the bins. */
const VEER = 88;
const HEADING_BIN = 2;
const VIEW_BIN = 4;
const WIDTH = 200;
const LONGEST_MSEC = 4000;
/** A run-up ends when the top speed has not risen by this much for this long. */
const NO_GAIN = 0.01;
const NO_GAIN_MSEC = 250;
/** Degrees a second. Prestrafe rewards a steady turn one tick late, which a search by speed alone would not see. */
const STEADY_TURN = 60;
/** Moving a run to its place rounds its origins anew, which must not take its path over the limit. */
const PATH_MARGIN = 1e-3;
/** The fastest turn of the view: the beam cuts it down to the limit. */
const SWINGS = [WA, A, W].map((keys) => moveOf(keys, 'view', 90));
const STAND_STILL = moveOf({ forward: 0, right: 0 }, 'view', 0);

/** What the run-up and the flights of a jump along one heading share. */
export interface JumpSearch {
  readonly game: Game;
  readonly limits: Limits;
  readonly heading: number;
  readonly search: Search;
  readonly ground: Beam;
}

/** Runs up from a standstill. Gives the fastest node at each heading and view, from any tick, with the fastest of all first. */
export async function runUp(jump: JumpSearch): Promise<BeamNode[]> {
  const { game, limits, heading, search, ground } = jump;
  const { tickMsec } = game;
  const yaws = Array.from({ length: VEER / HEADING_BIN + 1 }, (_, at) => heading + 2 * HEADING_BIN * at - VEER);
  const starts = yaws.map((yaw) => ground.start(createPlayer(game), yaw));
  const fastest = new Map<number, BeamNode>();
  const viewMatters = Number.isFinite(Math.min(limits.maxTurn, limits.strafes));
  const keepIfFastest = ({ player, history }: BeamNode): void => {
    const course = headingOf(player.velocity);
    const view = viewMatters ? Math.floor(wrapDegrees(history.yaw - course) / VIEW_BIN) : 0;
    const key = (Math.floor(course / HEADING_BIN) * 360 + view) * 2 + (history.turn > 0 ? 1 : 0);
    const held = fastest.get(key)?.player;
    // A longer run-up is kept only if it is faster.
    if (held !== undefined && speedOf(player) <= speedOf(held) + NO_GAIN / 10) return;
    const kept = held ?? createPlayer(game);
    copyPlayer(kept, player);
    fastest.set(key, { player: kept, history });
  };

  const steady = { sides: [1], leastTurn: (STEADY_TURN * tickMsec) / 1000 };
  // A slow view cannot catch up in the air, so it may have to swing round during the prestrafe.
  const swings = Number.isFinite(limits.maxTurn) && game.snap === 'none';
  const styles = swings ? [steady, { ...steady, moves: SWINGS }, { moves: SWINGS }] : [steady, {}];
  // Without a prestrafe or a limit, a steady turn finds nothing that a free one does not.
  if (!Object.values(limits).some(Number.isFinite) && !paysForTurning(game, tickMsec)) styles.shift();
  for (const [at, style] of styles.entries()) {
    let nodes: BeamNode[] = starts;
    let [top, sinceGain] = [0, 0];
    for (let msec = 0; msec < LONGEST_MSEC && sinceGain < NO_GAIN_MSEC; msec += tickMsec) {
      nodes = runOn(jump, nodes, style);
      if (nodes.length === 0) break;
      nodes.forEach(keepIfFastest);
      const speed = speedOf(nodes[0].player);
      [top, sinceGain] = speed > top + NO_GAIN ? [speed, 0] : [top, sinceGain + tickMsec];
      if (search.due)
        await search.reportOrAbort({ stage: 'running up', done: (at + msec / LONGEST_MSEC) / styles.length });
    }
  }
  const takeoffs = [...fastest.values()].sort((a, b) => speedOf(b.player) - speedOf(a.player));
  return takeoffs.length > 0 ? takeoffs : starts;
}

/** One more tick on the ground, with the style's moves beside the usual ones. Those who would pass the end of the run-up drop out. */
export function runOn(jump: JumpSearch, nodes: readonly BeamNode[], style: Partial<TickRules>): BeamNode[] {
  const { limits, heading, ground } = jump;
  if (nodes.length === 0) return [];
  const { moves } = jumpMoves(ground, nodes[0], limits, { crouch: style.crouch });
  return ground.advance(nodes, {
    mostPath: Math.max(0, limits.runup - PATH_MARGIN),
    heading,
    veer: VEER,
    headingBin: HEADING_BIN,
    width: WIDTH,
    score: speedOf,
    ...style,
    // A player with no run-up left can still crouch in place.
    moves: [...moves, ...(style.moves ?? []), ...(style.crouch ? [STAND_STILL] : [])],
  });
}
