// Flat pieces to play on, each as a parallelogram and as the one brush behind it.

const cross = (a, b) => [0, 1, 2].map((k) => a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3]);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const SIZE = 4096;

/** A square that rises by `tilt` degrees towards `yaw` + 90, with a start next to it and a way to play. */
function sheet(tilt, yaw, speed, command) {
  const [t, y] = [tilt, yaw].map((degrees) => (degrees * Math.PI) / 180);
  const level = [Math.cos(y), Math.sin(y), 0];
  const run = tilt === 90 ? 0 : Math.cos(t);
  const up = [-Math.sin(y) * run, Math.cos(y) * run, Math.sin(t)];
  const normal = cross(level, up);
  const corner = [-700.3, -900.7, 100.1];
  const planes = [0, 1, 2].flatMap((axis) =>
    [-1, 1].map((sign) => [...[0, 1, 2].map((k) => (k === axis ? sign : 0)), 9000]),
  );
  return {
    sides: [corner, level.map((part) => SIZE * part), up.map((part) => SIZE * part)],
    brush: { planes: [...planes, [...normal, dot(normal, corner)]] },
    start({ standingHull: { centre, half } }) {
      const off = dot(half, normal.map(Math.abs)) + 1.3;
      const origin = corner.map((part, k) => part + 300 * level[k] + 2800 * up[k] + off * normal[k] - centre[k]);
      return { origin, velocity: level.map((part) => speed * part) };
    },
    command: (tick) => ({ yaw, ...command(tick, yaw) }),
  };
}

/** Each is played for two seconds. */
export const sheets = {
  'running on a floor': sheet(0, 20, 0, () => ({ forward: 1 })),
  'hopping on a floor': sheet(0, 20, 400, (tick) => ({ forward: 1, jump: tick % 2 === 0 })),
  'running across a slope': sheet(20, 33, 0, (_, yaw) => ({ forward: 1, yaw: yaw + 25 })),
  'falling along a wall': sheet(90, 27, 600, (_, yaw) => ({ forward: 1, yaw: yaw + 70 })),
  'surfing a straight ramp': sheet(55, 0, 900, () => ({ right: -1 })),
  'surfing a turned ramp': sheet(60, 37, 1200, () => ({ right: -1 })),
};
