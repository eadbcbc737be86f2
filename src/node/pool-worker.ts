// What each thread of the pool runs.

import { workerData } from 'node:worker_threads';
import type { Task } from '../solver/crew.ts';
import { openBrief, type PackedBrief } from './packed-brief.ts';

// Tinypool puts data of its own first.
const packed: PackedBrief = workerData[1];
const { game, world, terms } = openBrief(packed);
const { task }: { task: Task<unknown, unknown, unknown> } = await import(`../solver/${packed.module}.js`);
const labour = task.prepare(game, world, terms);

/** A job of null only asks whether the thread has started. */
export default function work(job: unknown): unknown {
  if (job === null) return null;
  for (const doing = labour(job); ; ) {
    const { done, value } = doing.next();
    if (done) return value;
  }
}
