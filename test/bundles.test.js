import { expect, test } from 'vitest';
import { games } from '../src/index.ts';
import { bundleGame } from './support/bundle.js';

test.each(Object.keys(games))('%s with brushWorld bundles no other game, and nothing else needless', async (name) => {
  const { code, moduleIds, modules } = await bundleGame(name);
  expect(Object.keys(games).filter((other) => new RegExp(`name:["'\`]${other}["'\`]`).test(code))).toEqual([name]);

  const held = moduleIds.filter((id) => modules[id].renderedLength > 0);
  const families = new Set(held.flatMap((id) => /dist\/games\/(\w+)\//.exec(id)?.[1] ?? []));
  expect([...families]).toEqual([games[name].family]);
  expect(
    held.filter((id) =>
      /node_modules\/|dist\/(\w+\/(mesh|patch|bsp|compound)|netcode|level\/(?!step|state|is-level))/.test(id),
    ),
  ).toEqual([]);
});
