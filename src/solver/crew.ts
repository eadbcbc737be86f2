import type { World } from '../collision/world.ts';
import type { Game } from '../movement/game.ts';
import type { Search, SearchProgress } from './search.ts';

/** Threads take a few tenths of a second to start and warm up, so a search shorter than this never has any. */
const ALONE_MS = 500;
const WAIT_MS = 50;

/** Does one job, yielding or breathing every few milliseconds. Its result must follow from the job alone. */
export type Labour<Job, Result> = (job: Job) => Generator<void, Result> | Promise<Result>;

/** Work that any thread can do. Its terms, jobs and results are plain data. */
export interface Task<Terms, Job, Result> {
  /** The file that exports this as `task`, from the solver's folder and without its extension. */
  readonly module: string;
  /** What a job's own tables may take, if that is much. */
  readonly jobBytes?: number;
  /** Only the search's own thread has a signal. The others are ended. */
  prepare(brief: Brief<Terms>, signal?: AbortSignal): Labour<Job, Result>;
}

/** All that a thread needs before its first job. */
export interface Brief<Terms = unknown> {
  readonly games: readonly Game[];
  readonly worlds: readonly World[];
  readonly terms: Terms;
}

/** The threads that work beside a search's own. */
export interface Threads {
  /** One for each thread: true once it has started, or false if it could not. */
  readonly started: readonly Promise<boolean>[];
  run(job: unknown): Promise<unknown>;
  /** Lets their results in, without waiting for any. */
  listen(): Promise<void>;
  /** Ends them, in mid-job if need be. */
  close(): Promise<void>;
}

/** A source of threads, such as `workerPool()` from `wishdir/node`. */
export interface Executor {
  /** Gives nothing if the search had better stay on its own thread. */
  open(module: string, brief: Brief, memoryBytes: number, jobBytes?: number): Promise<Threads | undefined>;
}

/** A stream of jobs, each of which may depend on the results that were taken before it was made. */
interface Line<Job, Result> {
  /** How many jobs may be under way. This, and never the number of threads, decides what a job knows. */
  depth(): number;
  /** Without a job, it is asked again after the next result. The line ends when none is under way. */
  next(): Job | undefined;
  /** Results come in the order of their jobs. */
  take(result: Result, job: Job): void;
  progress(): SearchProgress;
}

interface Ticket<Job, Result> {
  readonly job: Job;
  begun: boolean;
  outcome?: { readonly value: Result } | { readonly error: unknown };
}

/** Runs a task's jobs on this thread, and on others too once that pays. Results are the same either way. */
export class Crew<Terms, Job, Result> {
  /** The time, as from `Date.now`, at which to stop as if aborted. */
  deadline: number = Number.POSITIVE_INFINITY;
  private readonly search: Search;
  private readonly labour: Labour<Job, Result>;
  private readonly hireAt = Date.now() + ALONE_MS;
  private hire: (() => Promise<Threads | undefined>) | undefined;
  private threads: Threads | undefined;
  private idleThreads = 0;
  private queue: Ticket<Job, Result>[] = [];
  /** The job that this thread is in the middle of. */
  private own: { readonly ticket: Ticket<Job, Result>; readonly doing: ReturnType<Labour<Job, Result>> } | undefined;
  private wake: (() => void) | undefined;

  constructor(task: Task<Terms, Job, Result>, brief: Brief<Terms>, search: Search, executor?: Executor) {
    this.search = search;
    this.labour = task.prepare(brief, search.signal);
    this.hire = executor && (() => executor.open(task.module, brief, search.memoryLeft, task.jobBytes));
  }

  get stopped(): boolean {
    return this.search.aborted || Date.now() >= this.deadline;
  }

  /** Works until the line ends or the search is `stopped`. */
  async work(line: Line<Job, Result>): Promise<void> {
    this.queue = [];
    this.own = undefined;
    this.fill(line);
    while (this.queue.length > 0 && !this.stopped) {
      const { job, outcome } = this.queue[0];
      if (outcome !== undefined) {
        if ('error' in outcome) throw outcome.error;
        this.queue.shift();
        line.take(outcome.value, job);
        this.fill(line);
      } else if (!this.advance()) {
        await this.rest();
      } else if (this.threads !== undefined) {
        await this.threads.listen();
      }
      if (this.hire !== undefined && Date.now() >= this.hireAt) await this.takeOn(this.hire());
      this.handOut();
      if (this.search.due) await this.search.report(line.progress());
    }
  }

  /** Call it in a `finally`. */
  async close(): Promise<void> {
    await this.threads?.close();
  }

  /** A thread gets no job before it has started, so nothing waits for that. */
  private async takeOn(hired: Promise<Threads | undefined>): Promise<void> {
    this.hire = undefined;
    this.threads = await hired;
    for (const started of this.threads?.started ?? []) {
      void started.then((isReady) => {
        if (isReady) this.idleThreads++;
      });
    }
  }

  private fill(line: Line<Job, Result>): void {
    while (this.queue.length < line.depth()) {
      const job = line.next();
      if (job === undefined) return;
      this.queue.push({ job, begun: false });
    }
  }

  private begin(): Ticket<Job, Result> | undefined {
    const ticket = this.queue.find(({ begun }) => !begun);
    if (ticket !== undefined) ticket.begun = true;
    return ticket;
  }

  /** Does a little of a job here. Says whether there was one that does not go on by itself. */
  private advance(): boolean {
    if (this.own === undefined) {
      const ticket = this.begin();
      if (ticket === undefined) return false;
      const doing = this.labour(ticket.job);
      this.own = { ticket, doing };
      if (doing instanceof Promise) void this.follow(ticket, doing);
    }
    if (this.own.doing instanceof Promise) return false;
    const { done, value } = this.own.doing.next();
    if (done) {
      this.own.ticket.outcome = { value };
      this.own = undefined;
    }
    return true;
  }

  private async follow(ticket: Ticket<Job, Result>, doing: Promise<Result>): Promise<void> {
    ticket.outcome = await doing.then(
      (value) => ({ value }),
      (error) => ({ error }),
    );
    this.own = undefined;
    this.wake?.();
  }

  private handOut(): void {
    for (; this.idleThreads > 0; this.idleThreads--) {
      const ticket = this.begin();
      if (ticket === undefined) return;
      const done = (value: unknown): void => {
        ticket.outcome = { value: value as Result };
        this.idleThreads++;
      };
      // An error loses its class between threads. So that thread gets no more work, and this one meets the error itself.
      const failed = (): void => {
        ticket.begun = false;
      };
      void this.threads
        ?.run(ticket.job)
        .then(done, failed)
        .then(() => this.wake?.());
    }
  }

  /** Waits until another thread ends a job, or it is time to report. */
  private rest(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, WAIT_MS);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
