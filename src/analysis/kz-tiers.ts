// GOKZ's published thresholds. They are a server's settings and no rule of movement, so no game holds them.

export const TIERS = ['meh', 'impressive', 'perfect', 'godlike', 'ownage', 'wrecker'] as const;

export type Tier = (typeof TIERS)[number];

export type RankedType =
  | 'long jump'
  | 'bhop'
  | 'multibhop'
  | 'weird jump'
  | 'ladder jump'
  | 'ladderhop'
  | 'jumpbug'
  | 'low-pre bhop'
  | 'low-pre weird jump';

export interface KzMode {
  /** The least distance of each tier. */
  readonly tiers: Readonly<Partial<Record<RankedType, readonly number[]>>>;
  /** Below these take-off speeds a bhop and a weird jump are low-pre. */
  readonly lowPre?: { readonly bhop: number; readonly weird: number };
}

const LONG_JUMP = [215, 265, 270, 275, 280, 282];
const FAST_HOP = [215, 340, 345, 350, 355, 357];
const FROM_LADDERS = { 'ladder jump': [100, 160, 170, 180, 190, 197], ladderhop: [215, 263, 268, 273, 278, 280] };

/** By the name of our game. */
export const KZ_MODES: Readonly<Record<string, KzMode | undefined>> = {
  csgo: {
    tiers: {
      'long jump': [210, 235, 240, 245, 248, 250],
      bhop: [150, 230, 233, 235, 238, 240],
      multibhop: [150, 235, 240, 245, 248, 250],
      'weird jump': [150, 235, 240, 245, 250, 252],
      'ladder jump': [50, 80, 90, 105, 109, 111],
      ladderhop: [210, 250, 255, 260, 263, 265],
      jumpbug: [210, 260, 265, 270, 273, 275],
    },
  },
  simplekz: {
    tiers: {
      'long jump': LONG_JUMP,
      bhop: LONG_JUMP,
      multibhop: LONG_JUMP,
      'weird jump': [215, 268, 273, 278, 283, 285],
      jumpbug: LONG_JUMP,
      ...FROM_LADDERS,
    },
  },
  kztimer: {
    tiers: {
      'long jump': LONG_JUMP,
      bhop: FAST_HOP,
      multibhop: FAST_HOP,
      'weird jump': [215, 300, 305, 310, 318, 320],
      jumpbug: FAST_HOP,
      'low-pre bhop': [215, 325, 330, 335, 340, 342],
      'low-pre weird jump': [215, 280, 285, 290, 298, 300],
      ...FROM_LADDERS,
    },
    lowPre: { bhop: 360, weird: 300 },
  },
};
