// The half of a playback that is done in a worker.

import { transfer } from 'comlink';
import type { Run } from 'wishdir';
import { type Analysis, Coach } from 'wishdir/analysis';
import type { OnStep } from '../ui/job.tsx';
import { type Parcel, packRun } from './parcel.ts';
import { type Reel, ReelWriter } from './reel.ts';

const FRAMES_A_STEP = 1024;

export interface Study {
  /** Without the frames, unless they were asked for. */
  readonly parcel: Parcel;
  readonly analysis: Analysis;
  readonly reel: Reel;
}

export function study(run: Run, onStep: OnStep, { withFrames = false } = {}): Study {
  const coach = new Coach(run, { track: true });
  const reel = new ReelWriter(run);
  for (const [n, frame] of run.frames.entries()) {
    if (n % FRAMES_A_STEP === 0) onStep({ stage: 'judging every tick', done: n / run.frames.length });
    reel.add(frame, coach.add(frame), coach);
  }
  const parcel = packRun(run, withFrames ? run.frames : []);
  const buffers = [reel.times.buffer, reel.rows.buffer, reel.players.buffer, parcel.solids] as ArrayBuffer[];
  return transfer({ parcel, analysis: coach.result(), reel }, buffers);
}
