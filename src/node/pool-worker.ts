// What each thread of the pool runs.

import { workerData } from 'node:worker_threads';
import type { Task } from '../solver/crew.ts';
import { openBrief, type PackedBrief } from './packed-brief.ts';

// Tinypool puts data of its own first.
const packed: PackedBrief = workerData[1];
const { task }: { task: Task<unknown, unknown, unknown> } = await import(`../solver/${packed.module}.js`);
const labour = task.prepare(openBrief(packed));

/** A job of null only asks whether the thread has started. */
export default function work(job: unknown): unknown {
  if (job === null) return null;
  const doing = labour(job);
  if (doing instanceof Promise) return doing;
  for (;;) {
    const { done, value } = doing.next();
    if (done) return value;
  }
}
