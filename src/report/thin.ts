/** About `most` points: the slowest and fastest of each stretch, so that a saw-tooth keeps its teeth. */
export function thin<Point extends { readonly speed: number }>(track: readonly Point[], most: number): Point[] {
  const stretch = Math.ceil((2 * track.length) / most);
  const kept = new Set([track[0]]);
  for (let from = 0; from < track.length; from += stretch) {
    const part = track.slice(from, from + stretch).sort((a, b) => a.speed - b.speed);
    kept.add(part[0]).add(part[part.length - 1]);
  }
  return track.filter((point, at) => kept.has(point) || at === track.length - 1);
}
