import { execFileSync } from 'node:child_process';
import { root } from './needs.js';

/**
 * Counts the garbage collections that work causes once it is warm, in a process of its own on the built package.
 * `setUp` is the text of a module that defines `function work()`. With a young generation of 1 MB, work that
 * allocates one number in every ten ticks is collected at least once in a million ticks.
 */
export function countCollections(setUp, { warmUps = 20, rounds = 20 } = {}) {
  const script = `
    import { GCProfiler } from 'node:v8';
    ${setUp}
    for (let round = 0; round < ${warmUps}; round++) work();
    const profiler = new GCProfiler();
    gc();
    profiler.start();
    for (let round = 0; round < ${rounds}; round++) work();
    console.log(profiler.stop().statistics.length);`;
  // Compiling in the foreground makes the count the same on a busy machine.
  const flags = ['--expose-gc', '--max-semi-space-size=1', '--no-concurrent-recompilation', '--input-type=module'];
  return Number(execFileSync(process.execPath, flags, { input: script, cwd: root, encoding: 'utf8' }));
}
