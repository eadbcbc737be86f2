import { signal } from '@preact/signals';
import { proxy, type Remote, wrap } from 'comlink';
import type { JSX } from 'preact';
import { complain } from '../shell/notices.tsx';
import './job.css';

export interface Step {
  /** What is being done, in a few words. */
  readonly stage: string;
  /** From 0 to 1, if it is known. */
  readonly done?: number;
}

export type OnStep = (step: Step) => void;

/** A view's long work, one piece at a time, each in a worker of its own. It carries on while another view is open. */
export class Job<Api> {
  /** Undefined while idle. */
  readonly step = signal<Step | undefined>(undefined);
  private readonly spawn: () => Worker;
  private worker: Worker | undefined;

  constructor(spawn: () => Worker) {
    this.spawn = spawn;
  }

  /** Cancels what was running. `finish` is called only if the work is neither cancelled nor fails. */
  start<Result>(
    stage: string,
    work: (api: Remote<Api>, onStep: OnStep) => Promise<Result>,
    finish: (result: Result) => void,
  ): void {
    this.cancel();
    const worker = this.spawn();
    const end = (last: () => void): void => {
      if (this.worker !== worker) return;
      this.cancel();
      last();
    };
    const onStep: OnStep = (step) => {
      if (this.worker === worker) this.step.value = step;
    };
    this.worker = worker;
    onStep({ stage });
    worker.onerror = () => end(() => complain('A part of the lab did not load. Reload the page.'));
    work(wrap<Api>(worker), proxy(onStep)).then(
      (result) => end(() => finish(result)),
      (error) => end(() => complain(error)),
    );
  }

  cancel(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.step.value = undefined;
  }
}

/** Progress and a way to cancel, while there is work. */
export function JobBar({ job }: { job: Pick<Job<unknown>, 'step' | 'cancel'> }): JSX.Element | null {
  const step = job.step.value;
  if (step === undefined) return null;
  return (
    <div class="job callout">
      <span>{step.stage}…</span>
      {step.done === undefined ? (
        <progress key="unknown" aria-label={step.stage} />
      ) : (
        <progress aria-label={step.stage} value={step.done} />
      )}
      <button type="button" onClick={() => job.cancel()}>
        Cancel
      </button>
    </div>
  );
}
