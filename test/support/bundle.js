import { build } from 'vite';
import { root } from './needs.js';

/** One module and all that it imports as one minified script, whose exports are in the variable `bundled`. */
export async function bundle(entry) {
  const [{ output }] = await build({
    root,
    configFile: false,
    logLevel: 'error',
    build: { write: false, target: 'es2022', lib: { entry, formats: ['iife'], name: 'bundled' } },
  });
  return output[0];
}
