import { expect, test } from 'vitest';
import { builtInWorld, createPlayer, games, stateOf, step, vq3 } from '../../src/index.ts';
import { Lookahead } from '../../src/level/lookahead.ts';
import { SnapRule } from '../../src/movement/snap.ts';

const air = builtInWorld('empty');
const command = { forward: 1, right: -1, yaw: 20 };

test.each(Object.values(games))('$name: a look-ahead gives what step would, and leaves the player alone', (game) => {
  const player = createPlayer(game, { velocity: [400, -30, 0] });
  const before = stateOf(player);
  const lookahead = new Lookahead(game);
  lookahead.tryCommand(player, { forward: -1, crouch: true }, air);
  lookahead.tryCommand(player, command, air);
  expect(stateOf(player)).toEqual(before);
  step(player, command, air);
  expect(stateOf(lookahead.player)).toEqual(stateOf(player));
  const snap = new SnapRule(game.snap);
  expect([...lookahead.unsnapped].map((axis) => snap.round(axis))).toEqual([...player.velocity]);
});

test('a water jump does not show the push of the try before it', () => {
  const lookahead = new Lookahead(vq3);
  lookahead.tryCommand(createPlayer(vq3), command, air);
  const leaping = createPlayer(vq3, { velocity: [200, 0, 300], extra: { waterJump: true, timer: 1000 } });
  lookahead.tryCommand(leaping, command, air);
  expect(lookahead.push.step).toBe(0);
  expect([...lookahead.push.met]).toEqual([200, 0, 300]);
});

test.each(['nearest', 'truncate'])('rounding by %s changes at its edges', (name) => {
  const snap = new SnapRule(name);
  for (let whole = -4; whole <= 4; whole++) {
    const edge = snap.edgeAbove(whole);
    const rounded = [edge - 1e-6, edge, edge + 1e-6].map((value) => snap.round(value));
    expect(rounded).toEqual([whole, snap.includesEdgeAbove(whole) ? whole : whole + 1, whole + 1]);
  }
});
