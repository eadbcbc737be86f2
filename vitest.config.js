import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{js,ts}'],
    setupFiles: ['test/support/seed.js'],
    // No test checks speed, so this only has to catch a hang, even on a busy machine.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
