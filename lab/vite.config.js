import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses let the site sit in any folder of any static host.
  base: './',
  logLevel: 'warn',
  worker: { format: 'es' },
  build: {
    outDir: '../dist/lab',
    emptyOutDir: true,
    target: 'es2022',
    // three.js alone is over the default.
    chunkSizeWarningLimit: 1000,
    license: { fileName: 'licenses.md' },
  },
});
