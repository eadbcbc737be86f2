import { copy, type Vec3, vec3 } from '../../math/vec3.ts';
import type { Hidden } from '../../movement/player.ts';

/** Counts of commands since an event stop here. */
export const LONG_AGO = 999;

/** A count of commands since an event, one command later. */
export function older(since: number): number {
  return since < LONG_AGO ? since + 1 : LONG_AGO;
}

/** What the next tick needs to know of a command. */
export class LastCommand {
  forward = 0;
  right = 0;
  jump = false;
  crouch = false;
  yaw = 0;

  copy(source: Readonly<LastCommand>): void {
    this.forward = source.forward;
    this.right = source.right;
    this.jump = source.jump;
    this.crouch = source.crouch;
    this.yaw = source.yaw;
  }
}

/** What every Source game remembers. */
export class SourceHidden implements Hidden {
  /** Scales friction and acceleration: 0 on slick ground, 0.25 while rising slowly, and otherwise 1. */
  surfaceFriction = 1;
  /** Between standing and ducked, in either direction. */
  ducking = false;
  readonly lastCmd: LastCommand = new LastCommand();
  /** In commands; 0 if it was on the last one. */
  sinceLanding: number = LONG_AGO;
  /** Milliseconds left of a water jump, and the velocity that it holds. */
  waterJumpTimer = 0;
  readonly waterJumpVelocity: Vec3 = vec3();
  /** Of the ladder that is held; zero if none is. */
  readonly ladderNormal: Vec3 = vec3();
  /** Seconds left in which jump does not let go of it. */
  jumpDelay = 0;

  copy(source: this): void {
    this.surfaceFriction = source.surfaceFriction;
    this.ducking = source.ducking;
    this.lastCmd.copy(source.lastCmd);
    this.sinceLanding = source.sinceLanding;
    this.waterJumpTimer = source.waterJumpTimer;
    copy(this.waterJumpVelocity, source.waterJumpVelocity);
    copy(this.ladderNormal, source.ladderNormal);
    this.jumpDelay = source.jumpDelay;
  }
}

export function isOnLadder({ hidden: { ladderNormal } }: { readonly hidden: SourceHidden }): boolean {
  return ladderNormal[0] !== 0 || ladderNormal[1] !== 0 || ladderNormal[2] !== 0;
}
