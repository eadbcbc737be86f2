import type { Material } from './brush/brush-world.ts';

/** A node, mesh or material of a scene. `extras` are its custom properties, which three.js calls `userData`. */
export interface Labelled {
  readonly name?: string;
  readonly extras?: Readonly<Record<string, unknown>> | null;
}

/** Whether a mark is set as a custom property, or stands as a word in a name: "Ramp_slick.001", "PoolWater". */
export function hasMark({ name, extras }: Labelled, mark: string): boolean | undefined {
  const property = Object.entries(extras ?? {}).find(([key]) => key.toLowerCase() === mark);
  if (property !== undefined) return !['false', '0', ''].includes(String(property[1] ?? '').toLowerCase());
  if (String(extras?.contents).toLowerCase() === mark) return true;
  const words = String(name ?? '').match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  return words.some((word) => word.toLowerCase() === mark) || undefined;
}

/** What a level's author marked something as, or null if it is only for show. The first label to mention a mark decides. */
export function surfaceOf(labels: readonly Labelled[]): Required<Material> | null {
  const marked = (mark: string): boolean =>
    labels.reduce<boolean | undefined>((found, label) => found ?? hasMark(label, mark), undefined) ?? false;
  if (marked('nonsolid')) return null;
  return { slick: marked('slick'), contents: marked('ladder') ? 'ladder' : marked('water') ? 'water' : 'solid' };
}
