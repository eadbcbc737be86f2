import { defineConfig } from 'vite';

const rolldownOptions = {
  // Only the glTF library's class for Node asks for these, and that class is shaken out.
  external: ['node:fs', 'node:path'],
  // The library loads some modules late so that the command line starts fast. The lab needs them at once anyway.
  checks: { ineffectiveDynamicImport: false },
};

export default defineConfig({
  // Relative addresses let the site sit in any folder of any static host.
  base: './',
  logLevel: 'warn',
  worker: { format: 'es', rolldownOptions },
  build: {
    outDir: '../dist/lab',
    emptyOutDir: true,
    rolldownOptions,
    target: 'es2022',
    // three.js alone is over the default.
    chunkSizeWarningLimit: 1000,
    license: { fileName: 'licenses.md' },
  },
});
