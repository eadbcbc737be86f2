import type { World } from '../collision/world.ts';
import type { Game } from '../movement/game.ts';
import type { Search, SearchProgress } from './search.ts';

/** Threads take a few tenths of a second to start and warm up, so a search shorter than this never has any. */
const SINGLE_THREAD_MS = 500;
const WAIT_MS = 50;

/** Does one job, yielding or awaiting every few milliseconds. Its result must follow from the job alone. */
export type RunJob<Job, Result> = (job: Job) => Running<Result>;
type Running<Result> = Generator<void, Result> | Promise<Result>;

/** Work that any thread can do. Its params, jobs and results are plain data. */
export interface Task<Params, Job, Result> {
  /** The file that exports this as `task`, from the solver's folder and without its extension. */
  readonly module: string;
  /** What a job's own tables may take, if that is much. */
  readonly jobBytes?: number;
  /** Only the search's own thread is given the abort signal. The others are closed instead. */
  prepare(setup: Setup<Params>, signal?: AbortSignal): RunJob<Job, Result>;
}

/** All that a thread needs before its first job. */
export interface Setup<Params = unknown> {
  readonly games: readonly Game[];
  readonly worlds: readonly World[];
  readonly params: Params;
}

/** The threads that work beside a search's own. */
export interface Threads {
  /** One for each thread: true once it has started, or false if it could not. */
  readonly started: readonly Promise<boolean>[];
  run(job: unknown): Promise<unknown>;
  /** Lets the event loop deliver their results, without waiting for any. */
  listen(): Promise<void>;
  /** Ends them, in mid-job if need be. */
  close(): Promise<void>;
}

/** A source of threads, such as `workerPool()` from `wishdir/node`. */
export interface Executor {
  /** Gives nothing if the search had better stay on its own thread. */
  open(module: string, setup: Setup, memoryBytes: number, jobBytes?: number): Promise<Threads | undefined>;
}

/** A stream of jobs, each of which may depend on the results that were taken before it was made. */
interface JobSource<Job, Result> {
  /** How many jobs may be under way. It must not depend on the number of threads, or results would. */
  depth(): number;
  /** Without a job, it is asked again after the next result. The source ends when none is under way. */
  next(): Job | undefined;
  /** Results come in the order of their jobs. */
  take(result: Result, job: Job): void;
  progress(): SearchProgress;
}

interface QueuedJob<Job, Result> {
  readonly job: Job;
  begun: boolean;
  outcome?: { readonly value: Result } | { readonly error: unknown };
}

/** Runs a task's jobs on this thread, and on others too once that pays. Results are the same either way. */
export class Scheduler<Params, Job, Result> {
  /** The time, as from `Date.now`, at which to stop as if aborted. */
  deadline: number = Number.POSITIVE_INFINITY;
  private readonly search: Search;
  private readonly runJob: RunJob<Job, Result>;
  private readonly openAt = Date.now() + SINGLE_THREAD_MS;
  private openThreads: (() => Promise<Threads | undefined>) | undefined;
  private threads: Threads | undefined;
  private idleThreads = 0;
  private queue: QueuedJob<Job, Result>[] = [];
  /** The job that this thread is in the middle of. */
  private own: { readonly queued: QueuedJob<Job, Result>; readonly running: Running<Result> } | undefined;
  private wake: (() => void) | undefined;

  constructor(task: Task<Params, Job, Result>, setup: Setup<Params>, search: Search, executor?: Executor) {
    this.search = search;
    this.runJob = task.prepare(setup, search.signal);
    this.openThreads = executor && (() => executor.open(task.module, setup, search.memoryLeft, task.jobBytes));
  }

  get stopped(): boolean {
    return this.search.aborted || Date.now() >= this.deadline;
  }

  /** Works until the source ends or the search is `stopped`. */
  async work(source: JobSource<Job, Result>): Promise<void> {
    this.queue = [];
    this.own = undefined;
    this.fill(source);
    while (this.queue.length > 0 && !this.stopped) {
      const { job, outcome } = this.queue[0];
      if (outcome !== undefined) {
        if ('error' in outcome) throw outcome.error;
        this.queue.shift();
        source.take(outcome.value, job);
        this.fill(source);
      } else if (!this.advance()) {
        await this.waitForResult();
      } else if (this.threads !== undefined) {
        await this.threads.listen();
      }
      if (this.openThreads !== undefined && Date.now() >= this.openAt) await this.addThreads(this.openThreads());
      this.handOut();
      if (this.search.due) await this.search.report(source.progress());
    }
  }

  /** Call it in a `finally`. */
  async close(): Promise<void> {
    await this.threads?.close();
  }

  /** A thread gets no job before it has started, so nothing waits for that. */
  private async addThreads(opening: Promise<Threads | undefined>): Promise<void> {
    this.openThreads = undefined;
    this.threads = await opening;
    for (const started of this.threads?.started ?? []) void started.then((isReady) => isReady && this.idleThreads++);
  }

  private fill(source: JobSource<Job, Result>): void {
    while (this.queue.length < source.depth()) {
      const job = source.next();
      if (job === undefined) return;
      this.queue.push({ job, begun: false });
    }
  }

  private begin(): QueuedJob<Job, Result> | undefined {
    const queued = this.queue.find(({ begun }) => !begun);
    if (queued !== undefined) queued.begun = true;
    return queued;
  }

  /** Runs a little of a job on this thread. False if there is none, or if it is a promise, which runs by itself. */
  private advance(): boolean {
    if (this.own === undefined) {
      const queued = this.begin();
      if (queued === undefined) return false;
      const running = this.runJob(queued.job);
      this.own = { queued, running };
      if (running instanceof Promise) void this.follow(queued, running);
    }
    if (this.own.running instanceof Promise) return false;
    const { done, value } = this.own.running.next();
    if (done) {
      this.own.queued.outcome = { value };
      this.own = undefined;
    }
    return true;
  }

  private async follow(queued: QueuedJob<Job, Result>, running: Promise<Result>): Promise<void> {
    queued.outcome = await running.then(
      (value) => ({ value }),
      (error) => ({ error }),
    );
    this.own = undefined;
    this.wake?.();
  }

  private handOut(): void {
    for (; this.idleThreads > 0; this.idleThreads--) {
      const queued = this.begin();
      if (queued === undefined) return;
      const done = (value: unknown): void => {
        queued.outcome = { value: value as Result };
        this.idleThreads++;
      };
      // An error loses its class between threads. So that thread gets no more work, and this one meets the error itself.
      const failed = (): void => {
        queued.begun = false;
      };
      void this.threads
        ?.run(queued.job)
        .then(done, failed)
        .then(() => this.wake?.());
    }
  }

  /** Waits until another thread ends a job, or it is time to report. */
  private waitForResult(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, WAIT_MS);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
