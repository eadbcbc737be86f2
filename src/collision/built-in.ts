import { worldCheck } from '../check.ts';
import { type Brush, boxPlanes, brushWorld } from './brush/brush-world.ts';
import type { World } from './world.ts';

export type BuiltInWorldName = 'flat' | 'empty' | 'course';

export const builtInWorldNames: readonly BuiltInWorldName[] = ['flat', 'empty', 'course'];

/**
 * `flat` is a floor at z = 0, `empty` is free air, and `course` is a walled yard with stairs, ledges,
 * ramps, slick ground, a low roof, a wedge, a pillar and water.
 */
export function builtInWorld(name: BuiltInWorldName): World {
  return brushWorld({ brushes: builtInBrushes(name) });
}

export function builtInBrushes(name: BuiltInWorldName): Brush[] {
  worldCheck.oneOf('built-in world', String(name), builtInWorldNames);
  if (name === 'course') return course();
  return name === 'flat' ? [block('floor', [-32768, -32768, -64], [32768, 32768, 0])] : [];
}

function block(name: string, min: number[], max: number[], cuts: number[][] = []): Brush {
  return { name, planes: [...boxPlanes(min, max), ...cuts] };
}

/** Stored runs replay on these brushes, so their order and every digit must stay. */
function course(): Brush[] {
  return [
    block('floor', [-2048, -2048, -64], [2048, 2048, 0]),
    block('wall-w', [-2112, -2048, -64], [-2048, 2048, 2048]),
    block('wall-e', [2048, -2048, -64], [2112, 2048, 2048]),
    block('wall-s', [-2048, -2112, -64], [2048, -2048, 2048]),
    block('wall-n', [-2048, 2048, -64], [2048, 2112, 2048]),
    ...Array.from({ length: 8 }, (_, n) => block(`stair-${n}`, [256 + 32 * n, -128, 0], [768, 128, 16 + 16 * n])),
    ...[18, 19, 32, 44, 64].map((top, n) => block(`ledge-${top}`, [256, 256 + 160 * n, 0], [512, 384 + 160 * n, top])),
    block('ramp-walkable', [256, -512, 0], [768, -256, 256], [[-0.44721359, 0, 0.89442718, -114.486679]]),
    block('ramp-steep', [256, -1536, 0], [512, -640, 448], [[-0.868243158, 0, 0.49613893, -222.270248]]),
    {
      ...block('ramp-slick', [-1024, -1536, 0], [-512, -1280, 128], [[-0.242535621, 0, 0.970142484, 248.356476]]),
      slick: true,
    },
    { ...block('slick-pad', [-1920, -1024, 0], [-896, 0, 8]), slick: true },
    block('low-roof', [-768, -128, 56], [-384, 128, 128]),
    block('wedge-a', [-1024, 512, 0], [-256, 768, 256], [[0.316227764, 0.948683321, 0, 404.771545]]),
    block('wedge-b', [-1024, 768, 0], [-256, 1024, 256], [[0.316227764, -0.948683321, 0, -1052.40601]]),
    block(
      'pillar',
      [1188.28772, -91.7123032, 0],
      [1371.71228, 91.7123032, 512],
      [
        [0.76952517, 0.638616502, 0, 1073.68457],
        [0.995706499, -0.0925663784, 0, 1363.19678],
        [0.0925663784, 0.995706499, 0, 207.177399],
        [-0.638616502, 0.76952517, 0, -728.736694],
        [-0.995706499, 0.0925663784, 0, -1185.81189],
        [-0.76952517, -0.638616502, 0, -896.299744],
        [-0.0925663784, -0.995706499, 0, -29.7925262],
        [0.638616502, -0.76952517, 0, 906.121582],
      ],
    ),
    { ...block('pool', [1024, 1024, 0], [2048, 2048, 160]), contents: 'water' },
    { ...block('puddle', [1024, -2048, 0], [2048, -1024, 12]), contents: 'water' },
  ];
}
