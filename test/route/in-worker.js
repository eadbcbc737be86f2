// A browser worker that is sent a budget of work to search with, or "stop".

import { builtInWorld, vq3 } from '../../src/index.ts';
import { solveRoute } from '../../src/solver/index.ts';

let stop;

self.onmessage = async ({ data }) => {
  if (data === 'stop') return stop.abort();
  stop = new AbortController();
  const problem = { game: vq3, world: builtInWorld('flat'), from: [0, 0, 24.125], to: [900, 0, 24] };
  const onProgress = (progress) => self.postMessage(progress);
  const { run, aborted } = await solveRoute(problem, { work: data, signal: stop.signal, onProgress });
  self.postMessage({ commands: run.commands, aborted });
};
