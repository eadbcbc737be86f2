import type { ScalarRef } from '../../math/scalar.ts';

/** The console variables as a tick reads them: in float32, and in an object of one shape. */
export interface Tuning {
  readonly gravity: number;
  readonly maxSpeed: number;
  readonly maxAirSpeed: number;
  /** What a held key is worth. */
  readonly keySpeed: number;
  readonly snapsKeys: boolean;
  readonly stopSpeed: number;
  readonly accelerate: number;
  readonly slickAccelerate: number;
  readonly friction: number;
  readonly slickFriction: number;
  readonly keptOnLanding: number;
  readonly swimUpSpeed: number;
  readonly stepHeight: number;
  readonly stepDown: number;
  readonly stepDownMaxSpeed: number;
  readonly jumpSpeed: number;
  readonly crouchJumpSpeed: number;
  readonly jumpCapMin: number;
  readonly jumpCapMax: number;
  readonly rampsLiftCap: boolean;
  readonly doubleJump: boolean;
  readonly needsRelease: boolean;
  readonly airAccelerate: number;
  readonly airQw: number;
  readonly airStretch: number;
  readonly airSpeedLimit: number;
  /** For each unit of wish speed. */
  readonly airSidewaysFriction: number;
  readonly airStopAccelerate: number;
  readonly airStopsFully: boolean;
  readonly airStrafeAccelerate: ScalarRef;
  readonly maxAirStrafeSpeed: number;
  readonly airStrafeQw: number;
  readonly airControl: number;
  readonly airControlFlags: number;
  readonly airControlPower: ScalarRef;
  readonly airControlPenalty: number;
  readonly bunnyTurnAccelerate: number;
  readonly bunnyAccelerate: number;
  readonly bunnyForwardAccelerate: number;
  readonly bunnyTopSpeed: number;
  readonly bunnyBackToSide: number;
  readonly legacyBrushes: boolean;
}
