// Keeps a worker busy with whatever the controls ask for now.

import { signal } from '@preact/signals';
import { useEffect, useMemo } from 'preact/hooks';
import { Thread } from '../../shell/thread.ts';
import type { Work } from './work.ts';

/** A job that is no longer wanted gets this long to finish, since starting a new worker is slow. */
const GRACE_MSEC = 1000;
const LONGEST_JOB_SECONDS = 30;
const MOST_REMEMBERED = 400;

/** With no value and no failure, it is still being worked out. */
export interface Answer<Value> {
  readonly value?: Value;
  readonly failure?: string;
  /** The value. While a slider is held it may be an older one, drawn faded, so that the lines follow without gaps. */
  readonly drawn?: Value;
}

type Jobs = Record<keyof Work, (job: unknown) => unknown>;

class Queue {
  /** Changes with each answer. */
  readonly revision = signal(0);
  /** By job, as JSON. */
  readonly answers = new Map<string, Answer<unknown>>();
  /** The last value at each place in the list. */
  readonly latest: unknown[] = [];
  private readonly kind: keyof Work;
  private wanted: readonly string[] = [];
  private thread: Thread<Jobs> | undefined;
  private busy = false;
  private turn = -1;

  constructor(kind: keyof Work) {
    this.kind = kind;
  }

  async want(jobs: readonly string[]): Promise<void> {
    this.wanted = jobs;
    if (this.busy) return;
    this.busy = true;
    for (let job = this.next(); job !== undefined; job = this.next()) {
      const answer = await this.ask(job);
      if (answer === undefined) continue;
      this.answers.set(job, answer);
      this.latest[this.turn] = answer.value;
      if (this.answers.size > MOST_REMEMBERED) this.answers.delete(this.answers.keys().next().value as string);
      this.revision.value++;
    }
    this.busy = false;
  }

  close(): void {
    this.wanted = [];
    this.stopWorker();
  }

  /** Goes round the list, so that every line follows a slider that keeps moving. */
  private next(): string | undefined {
    const open = [...this.wanted.keys()].filter((at) => !this.answers.has(this.wanted[at]));
    this.turn = open.find((at) => at > this.turn) ?? open[0] ?? -1;
    return this.wanted[this.turn];
  }

  /** `undefined` if the job was dropped. */
  private ask(job: string): Promise<Answer<unknown> | undefined> {
    this.thread ??= new Thread(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
    const { thread } = this;
    let [waited, watch] = [0, 0];
    return new Promise<Answer<unknown> | undefined>((resolve) => {
      const giveUp = (failure?: string): void => {
        this.stopWorker();
        resolve(failure === undefined ? undefined : { failure });
      };
      watch = window.setInterval(() => {
        waited += GRACE_MSEC;
        if (!this.wanted.includes(job)) giveUp();
        else if (waited >= 1000 * LONGEST_JOB_SECONDS)
          giveUp(`these settings take over ${LONGEST_JOB_SECONDS} s to simulate`);
      }, GRACE_MSEC);
      thread
        .ask((jobs) => jobs[this.kind](JSON.parse(job)))
        .then(
          (value) => resolve({ value }),
          (error: Error) => resolve({ failure: error.message }),
        );
    }).finally(() => clearInterval(watch));
  }

  private stopWorker(): void {
    this.thread?.stop();
    this.thread = undefined;
  }
}

/** An answer for each job. `pending` counts those still to come. */
export function useAnswers<Kind extends keyof Work>(
  kind: Kind,
  jobs: readonly Parameters<Work[Kind]>[0][],
): { answers: Answer<ReturnType<Work[Kind]>>[]; pending: number } {
  const queue = useMemo(() => new Queue(kind), [kind]);
  const keys = jobs.map((job) => JSON.stringify(job));
  useEffect(() => void queue.want(keys));
  useEffect(() => () => queue.close(), [queue]);
  void queue.revision.value;
  const isSliding = document.querySelector('[type=range]:active') !== null;
  const answers = keys.map((key, at) => {
    const answer = queue.answers.get(key);
    return { ...answer, drawn: answer || !isSliding ? answer?.value : queue.latest[at] };
  });
  const pending = keys.filter((key) => !queue.answers.has(key)).length;
  return { answers: answers as Answer<ReturnType<Work[Kind]>>[], pending };
}
