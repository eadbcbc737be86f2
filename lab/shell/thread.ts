import { type Remote, wrap } from 'comlink';

/** A worker that exposes `Api`. */
export class Thread<Api> {
  private readonly worker: Worker;
  private readonly api: Remote<Api>;
  private failure: Error | undefined;

  constructor(worker: Worker) {
    this.worker = worker;
    this.api = wrap<Api>(worker);
  }

  /** A worker whose script is missing never answers, so that is made a failure too. */
  ask<Result>(work: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.worker.onerror = () => {
        this.failure = new Error('a part of the lab did not load; reload the page');
        reject(this.failure);
      };
      work(this.api).then(resolve, reject);
    });
  }

  /** What was asked and not answered never will be. */
  stop(): void {
    this.worker.terminate();
  }
}
