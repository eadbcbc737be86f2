/** A seeded source of numbers from 0 up to 1. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
  };
}

/** The commands of a restless player: stretches of held keys and steady turning, with hops and crouches. */
export function randomCommands(seed, count, msec) {
  const random = seededRandom(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const commands = [];
  let yaw = random() * 360;
  while (commands.length < count) {
    const held = { forward: pick([1, 1, 1, 0, -1]), right: pick([-1, 0, 1]), crouch: random() < 0.1 };
    const [hops, pitch, turn] = [random() < 0.5, random() * 120 - 60, (random() - 0.5) * 4];
    for (let left = 5 + random() * 80; left > 0 && commands.length < count; left--) {
      yaw += turn;
      commands.push({ msec, ...held, jump: hops && commands.length % 2 === 0, walk: false, pitch, yaw });
    }
  }
  return commands;
}
