import { Scalar, type ScalarRef } from '../../math/scalar.ts';
import type { Settings } from '../../movement/settings.ts';
import { SMALLEST_QW } from './general-push.ts';
import type { XonoticVariable } from './variables.ts';
import { SWIM_SCALE } from './water.ts';

const f = Math.fround;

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
}

export function tune(settings: Settings<XonoticVariable>): Tuning {
  const maxAirSpeed = f(settings.sv_maxairspeed);
  const strafeQw = settings.sv_airstrafeaccel_qw;
  const asGiven = settings.g_movement_highspeed_q3_compat === 1;
  return {
    gravity: f(settings.sv_gravity),
    maxSpeed: f(settings.sv_maxspeed),
    maxAirSpeed,
    keySpeed: Math.max(settings.sv_maxspeed, settings.sv_maxairspeed),
    snapsKeys: settings.g_cts === 1,
    stopSpeed: f(settings.sv_stopspeed),
    accelerate: f(settings.sv_accelerate),
    slickAccelerate: f(settings.sv_slickaccelerate),
    friction: f(settings.sv_friction),
    slickFriction: f(settings.sv_friction_slick),
    keptOnLanding: f(1 - f(settings.sv_friction_on_land)),
    swimUpSpeed: f(f(settings.sv_maxspeed) * SWIM_SCALE),
    stepHeight: f(settings.sv_stepheight),
    stepDown: settings.sv_gameplayfix_stepdown,
    stepDownMaxSpeed: f(settings.sv_gameplayfix_stepdown_maxspeed),
    jumpSpeed: f(settings.sv_jumpvelocity),
    crouchJumpSpeed: f(settings.sv_jumpvelocity_crouch),
    jumpCapMin: f(settings.sv_jumpspeedcap_min),
    jumpCapMax: f(settings.sv_jumpspeedcap_max),
    rampsLiftCap: settings.sv_jumpspeedcap_max_disable_on_ramps === 1,
    doubleJump: settings.sv_doublejump === 1,
    needsRelease: settings.sv_track_canjump === 1,
    airAccelerate: f(settings.sv_airaccelerate),
    airQw: asGiven ? f(settings.sv_airaccel_qw) : signedShare(settings.sv_airaccel_qw),
    airStretch: f(settings.sv_airaccel_qw_stretchfactor),
    airSpeedLimit: f(settings.sv_airspeedlimit_nonqw),
    airSidewaysFriction: maxAirSpeed === 0 ? 0 : f(f(settings.sv_airaccel_sideways_friction) / maxAirSpeed),
    airStopAccelerate: f(settings.sv_airstopaccelerate),
    airStopsFully: settings.sv_airstopaccelerate_full === 1,
    airStrafeAccelerate: held(settings.sv_airstrafeaccelerate),
    maxAirStrafeSpeed: f(settings.sv_maxairstrafespeed),
    airStrafeQw: asGiven || strafeQw === 0 ? f(strafeQw) : signedShare(strafeQw),
    airControl: f(settings.sv_aircontrol),
    airControlFlags: settings.sv_aircontrol_flags,
    airControlPower: held(settings.sv_aircontrol_power),
    airControlPenalty: f(settings.sv_aircontrol_penalty),
    bunnyTurnAccelerate: f(settings.sv_warsowbunny_turnaccel),
    bunnyAccelerate: f(settings.sv_warsowbunny_accel),
    bunnyForwardAccelerate: f(settings.sv_warsowbunny_airforwardaccel),
    bunnyTopSpeed: f(settings.sv_warsowbunny_topspeed),
    bunnyBackToSide: f(settings.sv_warsowbunny_backtosideratio),
  };
}

/** The game scales the rest of the push for speed power-ups. Without one, that still rounds it and makes 0 negative. */
function signedShare(qw: number): number {
  return (qw > 0 ? 1 : -1) * Math.max(SMALLEST_QW, f(1 - f(1 - Math.abs(f(qw)))));
}

function held(value: number): ScalarRef {
  const scalar = new Scalar();
  scalar.value = f(value);
  return scalar;
}
