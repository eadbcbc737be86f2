import { builtInWorld, createPlayer, games, step } from 'wishdir';
import { Strafer, testGround } from 'wishdir/strafe';
import { afresh, bestSeconds, printTable } from '../measure.js';

export const about = 'microseconds for the zones of one HUD frame, and for the best angle';

const PLACES = { air: null, ground: {}, slick: { slick: true }, 'slope of 20°': { slope: 20 }, surf: { slope: 60 } };
const KEYS = { forward: 1, right: 1 };

function situation(game, ground) {
  const { world, start } = ground ? testGround(game, ground) : { world: builtInWorld('empty') };
  const player = createPlayer(game, { ...start, velocity: [130, ground ? 310 : 620, 0] });
  for (let tick = 0; tick < 3; tick++) step(player, { forward: 1, yaw: 60 }, world);
  return { player, world };
}

export function microseconds(name) {
  const strafer = new Strafer();
  return Object.values(PLACES).map((ground) => {
    const { player, world } = situation(games[name], ground);
    const time = (question, budget) => 1e6 * bestSeconds(() => strafer[question](player, KEYS, world), budget);
    return { zones: time('zones', 0.25), best: time('best', 0.05) };
  });
}

export default async function () {
  const rows = [];
  for (const name of Object.keys(games)) {
    const timings = await afresh(import.meta.url, 'microseconds', name);
    rows.push([name, ...timings.map(({ zones, best }) => `${zones.toFixed(0)} / ${best.toFixed(0)}`)]);
  }
  printTable(['zones / best', ...Object.keys(PLACES)], rows);
}
