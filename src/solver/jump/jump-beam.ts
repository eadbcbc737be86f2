import type { World } from '../../collision/world.ts';
import type { Game } from '../../movement/game.ts';
import { keyAngle } from '../../strafe/steering.ts';
import { Beam, type BeamNode, type TickRules } from '../beam.ts';
import { distinctPeaks, type Move, MoveFinder } from '../moves.ts';
import type { Limits } from './limits.ts';

/** Keys that gain less than this share of the best keys' gain are left out. */
const WEAK = 0.5;

/** A beam for one part of a jump, with the moves that suit the jump's limits. */
export class JumpBeam extends Beam {
  private readonly finder: MoveFinder;
  private readonly limits: Limits;

  constructor(game: Game, world: World, limits: Limits) {
    super(game, world, limits);
    this.finder = new MoveFinder(game, world);
    this.limits = limits;
  }

  /** For players like this one. `turn` is the degrees by which the move that gains most turns the velocity. */
  movesFor({ player }: BeamNode, buttons: Pick<TickRules, 'jump' | 'crouch'>): { moves: Move[]; turn: number } {
    const peaks = this.finder.peaks(player, buttons);
    const walks = player.onGround && !buttons.jump;
    // Of keys that are alike, players hold those with which they look where they are going.
    if (!walks) peaks.sort((a, b) => Math.abs(a.angle - keyAngle(a.keys)) - Math.abs(b.angle - keyAngle(b.keys)));
    const best = peaks.reduce((a, b) => (b.gain > a.gain ? b : a));
    // A slow view cannot reach every angle, so any keys may be its best.
    const isSlow = Number.isFinite(this.limits.maxTurn);
    const useful = isSlow
      ? peaks
      : distinctPeaks(peaks.filter(({ gain }) => gain >= Math.min(best.gain, WEAK * best.gain)));
    const easeOff = !walks && (isSlow || Number.isFinite(this.limits.strafes));
    const moves = useful.flatMap((peak) => this.finder.movesAround(peak, easeOff));
    if (player.game.snap !== 'none')
      moves.push(...useful.flatMap((peak) => this.finder.bestMoves(player, buttons, peak)));
    return { moves, turn: best.turn };
  }
}
