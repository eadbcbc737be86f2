import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{js,ts}'],
    setupFiles: ['test/support/seed.js'],
    // The default leaves one core idle, which on two doubles the time.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // No test checks speed, so this only has to catch a hang, even on a busy machine.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
