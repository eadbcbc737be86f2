import { AngleTable } from '../../math/view.ts';
import { prepareLevelAim } from './aim.ts';
import { checkGround } from './ground.ts';
import { airMove, JUMP_KEY } from './moves.ts';
import type { IdTech3Player } from './player.ts';
import { survey } from './survey.ts';
import { swim, waterJumpMove } from './water.ts';

const f = Math.fround;
const angles = /* @__PURE__ */ new AngleTable('float32');

const RUN_KEY = 127;
const WALK_KEY = 64;
/** What jump counts as in the later steps of a command that has already jumped. */
const HELD_JUMP_KEY = 20;
/** Adding and removing this rounds a double to a whole number, ties to even, as the CPU does for the game. */
const ROUNDER = 1.5 * 2 ** 52;

/** One command, cut into steps if it is long. The original is `Pmove`. */
export function runCommand(p: IdTech3Player): void {
  const { longestStep, longestCommand } = p.tuning;
  look(p);
  readKeys(p);
  prepareLevelAim(p);
  for (let left = Math.min(p.input.msec, longestCommand); left > 0; left -= longestStep) {
    p.msec = Math.min(left, longestStep);
    p.dt = f(p.msec * 0.001);
    runStep(p);
    if (p.hidden.jumpHeld) p.upMove = HELD_JUMP_KEY;
  }
}

/** The original is `PmoveSingle`. */
function runStep(p: IdTech3Player): void {
  const { rules, hidden } = p;
  p.fallSpeed = p.velocity[2];
  if (p.upMove < JUMP_KEY) hidden.jumpHeld = false;
  p.takeStance();

  survey(p);
  p.waterLevel = p.ground.waterLevel;
  if (p.crouched || p.upMove < 0) {
    rules.crouch(p);
    survey(p);
  }
  checkGround(p);
  rules.runTimers(p);

  if (hidden.waterJump) waterJumpMove(p);
  else if (p.waterLevel > 1) swim(p);
  else if (p.onGround) rules.walk(p);
  else airMove(p);

  survey(p);
  p.waterLevel = p.ground.waterLevel;
  checkGround(p);
  snap(p);
}

function readKeys(p: IdTech3Player): void {
  const { input } = p;
  const unit = input.walk ? WALK_KEY : RUN_KEY;
  p.forwardMove = Math.floor(input.forward * unit + 0.5) | 0;
  p.rightMove = Math.floor(input.right * unit + 0.5) | 0;
  p.upMove = (input.jump ? unit : 0) - (input.crouch ? unit : 0);
}

/** The view, from angles cut to signed 16 bits. */
function look(p: IdTech3Player): void {
  const { input } = p;
  const { pitchLimit } = p.rules;
  const pitchUnits = (((input.pitch * 65536) / 360) << 16) >> 16;
  const pitch = angles.find(Math.max(-pitchLimit, Math.min(pitchLimit, pitchUnits)));
  const yaw = angles.find((((input.yaw * 65536) / 360) << 16) >> 16);
  const { values } = angles;
  p.sinPitch = values[pitch];
  p.cosPitch = values[pitch + 1];
  p.sinYaw = values[yaw];
  p.cosYaw = values[yaw + 1];
}

function snap({ velocity, unsnapped, tuning }: IdTech3Player): void {
  const x = velocity[0];
  const y = velocity[1];
  const z = velocity[2];
  unsnapped[0] = x;
  unsnapped[1] = y;
  unsnapped[2] = z;
  if (tuning.snap === 'nearest') {
    velocity[0] = x + ROUNDER - ROUNDER;
    velocity[1] = y + ROUNDER - ROUNDER;
    velocity[2] = z + ROUNDER - ROUNDER;
  } else if (tuning.snap === 'truncate') {
    // Adding zero turns -0 into 0.
    velocity[0] = Math.trunc(x) + 0;
    velocity[1] = Math.trunc(y) + 0;
    velocity[2] = Math.trunc(z) + 0;
  }
}
