import type { Game } from '../movement/game.ts';
import type { World } from '../world/world.ts';
import type { Search, SearchProgress } from './search.ts';

/** Threads take a few tenths of a second to start and warm up, so a search shorter than this never has any. */
const ALONE_MS = 500;
const WAIT_MS = 50;

/** Does one job, yielding every few milliseconds. Its result must follow from the job alone. */
export type Labour<Job, Result> = (job: Job) => Generator<void, Result>;

/** Work that any thread can do. Its terms, jobs and results are plain data. */
export interface Task<Terms, Job, Result> {
  /** The file that exports this as `task`, from the solver's folder and without its extension. */
  readonly module: string;
  prepare(game: Game, world: World, terms: Terms): Labour<Job, Result>;
}

/** All that a thread needs before its first job. */
export interface Brief<Terms = unknown> {
  readonly game: Game;
  readonly world: World;
  readonly terms: Terms;
}

export interface Threads {
  run(job: unknown): Promise<unknown>;
  /** Ends them, in mid-job if need be. */
  close(): Promise<void>;
}

/** A source of threads, such as `workerPool()` from `wishdir/node`. */
export interface Executor {
  /** Gives nothing if the search had better stay on its own thread. */
  open(module: string, brief: Brief, memoryBytes: number): Promise<Threads | undefined>;
}

/** A stream of jobs, each of which may depend on the results that were taken before it was made. */
export interface Line<Job, Result> {
  /** How many jobs may be under way. This, and never the number of threads, decides what a job knows. */
  depth(): number;
  /** Without a job, it is asked again after the next result. The line ends when none is under way. */
  next(): Job | undefined;
  /** Results come in the order of their jobs. */
  take(result: Result, job: Job): void;
  progress(): SearchProgress;
}

/** Runs a task's jobs, here at first and on other threads once that pays. Results are the same either way. */
export class Crew<Terms, Job, Result> {
  /** The time, as from `Date.now`, at which to stop as if aborted. */
  deadline: number = Number.POSITIVE_INFINITY;
  private readonly search: Search;
  private readonly labour: Labour<Job, Result>;
  private readonly hireAt = Date.now() + ALONE_MS;
  private hire: (() => Promise<Threads | undefined>) | undefined;
  private threads: Threads | undefined;

  constructor(task: Task<Terms, Job, Result>, brief: Brief<Terms>, search: Search, executor?: Executor) {
    this.search = search;
    this.labour = task.prepare(brief.game, brief.world, brief.terms);
    this.hire = executor && (() => executor.open(task.module, brief, search.memoryLeft));
  }

  get stopped(): boolean {
    return this.search.aborted || Date.now() >= this.deadline;
  }

  /** Works until the line ends or the search is `stopped`. */
  async work(line: Line<Job, Result>): Promise<void> {
    const queue: { readonly job: Job; sent?: Promise<unknown> }[] = [];
    while (!this.stopped) {
      while (queue.length < line.depth()) {
        const job = line.next();
        if (job === undefined) break;
        queue.push({ job });
      }
      if (queue.length === 0) return;
      if (this.hire !== undefined && Date.now() >= this.hireAt) {
        this.threads = await this.hire();
        this.hire = undefined;
      }
      for (const entry of queue) entry.sent ??= this.send(entry.job);
      const [{ job, sent }] = queue.splice(0, 1);
      const outcome = await (sent === undefined ? this.doHere(job, line) : this.waitFor(sent, line));
      if (outcome !== undefined) line.take(outcome.value, job);
      if (this.search.due) await this.search.report(line.progress());
    }
  }

  /** Call it in a `finally`. */
  async close(): Promise<void> {
    await this.threads?.close();
  }

  private send(job: Job): Promise<unknown> | undefined {
    const sent = this.threads?.run(job);
    // A job may fail before its turn to be awaited, or be cut off and never have one.
    sent?.catch(() => {});
    return sent;
  }

  private async doHere(job: Job, line: Line<Job, Result>): Promise<{ value: Result } | undefined> {
    for (const doing = this.labour(job); !this.stopped; ) {
      const { done, value } = doing.next();
      if (done) return { value };
      if (this.search.due) await this.search.report(line.progress());
    }
    return undefined;
  }

  private async waitFor(sent: Promise<unknown>, line: Line<Job, Result>): Promise<{ value: Result } | undefined> {
    while (!this.stopped) {
      const outcome = await new Promise<{ value: Result } | undefined>((resolve, reject) => {
        const timer = setTimeout(() => resolve(undefined), WAIT_MS);
        sent.then((value) => resolve({ value: value as Result }), reject).finally(() => clearTimeout(timer));
      });
      if (outcome !== undefined) return outcome;
      await this.search.report(line.progress());
    }
    return undefined;
  }
}
