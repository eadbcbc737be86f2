import type { Variable, Variables } from '../../movement/settings.ts';

/** Far above any server's values, and low enough that float32 products stay finite. */
const LARGEST = 100_000;
/** Keys travel as 16-bit speeds. */
const FASTEST_KEY = 32_767;

const range = (value: number, min: number, max: number, about: string): Variable => ({
  default: value,
  min,
  max,
  about,
});
const amount = (value: number, about: string): Variable => range(value, 0, LARGEST, about);
const choice = (value: number, max: number, about: string): Variable => ({
  ...range(value, 0, max, about),
  whole: true,
});
const jumpCap = (about: string): Variable => ({ ...range(Number.NaN, -10, 10, about), nanIsOff: true });

export type XonoticVariable =
  | 'sv_gravity'
  | 'sv_maxspeed'
  | 'sv_maxairspeed'
  | 'sv_stopspeed'
  | 'sv_accelerate'
  | 'sv_slickaccelerate'
  | 'sv_friction'
  | 'sv_friction_slick'
  | 'sv_friction_on_land'
  | 'sv_stepheight'
  | 'sv_gameplayfix_stepdown'
  | 'sv_gameplayfix_stepdown_maxspeed'
  | 'sv_jumpvelocity'
  | 'sv_jumpvelocity_crouch'
  | 'sv_jumpspeedcap_min'
  | 'sv_jumpspeedcap_max'
  | 'sv_jumpspeedcap_max_disable_on_ramps'
  | 'sv_doublejump'
  | 'sv_track_canjump'
  | 'sv_airaccelerate'
  | 'sv_airaccel_qw'
  | 'sv_airaccel_qw_stretchfactor'
  | 'sv_airspeedlimit_nonqw'
  | 'sv_airaccel_sideways_friction'
  | 'sv_airstopaccelerate'
  | 'sv_airstopaccelerate_full'
  | 'sv_airstrafeaccelerate'
  | 'sv_maxairstrafespeed'
  | 'sv_airstrafeaccel_qw'
  | 'sv_aircontrol'
  | 'sv_aircontrol_flags'
  | 'sv_aircontrol_power'
  | 'sv_aircontrol_penalty'
  | 'sv_warsowbunny_turnaccel'
  | 'sv_warsowbunny_accel'
  | 'sv_warsowbunny_airforwardaccel'
  | 'sv_warsowbunny_topspeed'
  | 'sv_warsowbunny_backtosideratio'
  | 'g_movement_highspeed_q3_compat'
  | 'g_cts'
  | 'legacy_brushes';

/** With the values of `physicsX.cfg`. */
export const xonoticVariables: Variables<XonoticVariable> = {
  sv_gravity: amount(800, 'gravity, units/s²'),
  sv_maxspeed: range(360, 0, FASTEST_KEY, 'running speed, units/s'),
  sv_maxairspeed: range(360, 0, FASTEST_KEY, 'wish speed in the air, units/s'),
  sv_stopspeed: amount(100, 'below this speed, friction takes a fixed amount'),
  sv_accelerate: amount(15, 'acceleration on the ground and in water'),
  sv_slickaccelerate: amount(15, 'acceleration on slick ground'),
  sv_friction: range(6, 0, 255, 'friction on the ground and in water'),
  sv_friction_slick: range(0.5, 0, 255, 'friction on slick ground'),
  sv_friction_on_land: range(0, 0, 1, 'share of speed lost on landing after 0.3 s in the air'),
  sv_stepheight: range(31, 0, 1000, 'highest step that is climbed, units'),
  sv_gameplayfix_stepdown: choice(2, 2, '1 pulls a walker down stairs; 2 also keeps them on the ground'),
  sv_gameplayfix_stepdown_maxspeed: amount(400, 'speed from which that pull stops; 0 for none'),
  sv_jumpvelocity: amount(260, 'vertical speed that a jump adds, units/s'),
  sv_jumpvelocity_crouch: amount(0, 'the same when crouched; 0 for no difference'),
  sv_jumpspeedcap_min: jumpCap('least vertical speed that a jump starts from, in jumps'),
  sv_jumpspeedcap_max: jumpCap('most vertical speed that a jump starts from, in jumps'),
  sv_jumpspeedcap_max_disable_on_ramps: choice(1, 1, 'lift that upper cap on slopes'),
  sv_doublejump: choice(0, 1, 'touching a floor allows a jump, even while rising'),
  sv_track_canjump: choice(0, 1, 'jump must be let go between jumps'),
  sv_airaccelerate: amount(2, 'acceleration in the air'),
  sv_airaccel_qw: range(-0.8, -1, 1, 'share of the air push that stops at the wish speed; negative clamps gain'),
  sv_airaccel_qw_stretchfactor: range(
    2,
    0,
    100,
    'most gain at any angle, over that straight ahead; 0 leaves it to the sign',
  ),
  sv_airspeedlimit_nonqw: amount(900, 'speed at which the rest of the push has faded; 0 for none'),
  sv_airaccel_sideways_friction: range(
    0,
    -1000,
    1000,
    'air friction across the wish; negative takes no more than braking',
  ),
  sv_airstopaccelerate: range(3, -10, LARGEST, 'acceleration against the motion; 0 for no difference'),
  sv_airstopaccelerate_full: choice(0, 1, 'use it at every backward angle, unblended'),
  sv_airstrafeaccelerate: amount(18, 'air acceleration with a side key alone; 0 for no difference'),
  sv_maxairstrafespeed: amount(100, 'wish speed with a side key alone; 0 for no difference'),
  sv_airstrafeaccel_qw: range(-0.95, -1, 1, 'sv_airaccel_qw with a side key alone; 0 for no difference'),
  sv_aircontrol: range(100, -LARGEST, LARGEST, 'how sharply forward alone turns the velocity'),
  sv_aircontrol_flags: choice(0, 7, 'air control also 1 backwards, 2 sideways, 4 in full when crouched'),
  sv_aircontrol_power: range(2, 0, 100, 'power of the cosine by which air control fades with the angle'),
  sv_aircontrol_penalty: amount(0, 'speed that air control costs, units/s²'),
  sv_warsowbunny_turnaccel: amount(0, 'turning acceleration of Warsow mode; 0 turns the mode off'),
  sv_warsowbunny_accel: range(0.1593, 0, 100, 'its acceleration above running speed'),
  sv_warsowbunny_airforwardaccel: amount(1.00001, 'its acceleration below running speed'),
  sv_warsowbunny_topspeed: amount(925, 'speed at which it stops gaining'),
  sv_warsowbunny_backtosideratio: range(0.8, 0, 100, 'below 1, its turns lose less speed'),
  g_movement_highspeed_q3_compat: choice(0, 1, 'take an sv_airaccel_qw of 0 as it is, not as just below 0'),
  g_cts: choice(0, 1, 'snap analogue keys to eight directions, as races do'),
  legacy_brushes: choice(0, 1, "not the game's: place brushes' planes as wishdir 0.1.0 did, for runs that it stored"),
};
