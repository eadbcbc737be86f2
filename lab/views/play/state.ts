// What Play keeps while other views are open.

import { computed, signal } from '@preact/signals';
import { type Game, games } from 'wishdir';
import type { HudMode } from '../../hud/data.ts';
import type { WorldFile } from '../../scene/world-file.ts';
import { address, setParams } from '../../shell/address.ts';
import { complain } from '../../shell/notices.tsx';
import type { NamedRun } from '../../shell/shared-runs.ts';
import { courses } from './courses/index.ts';
import { drills } from './drills.ts';
import { Store } from './store.ts';

export const store = new Store(() => localStorage);

const trouble = computed(() => store.trouble.value?.message);
trouble.subscribe((message) => message && complain(message));

/** The map last opened. It is played while the course is `map`. */
export const map = signal<WorldFile | undefined>(undefined);
/** The run last taken from another view. It is raced while the course is `race`. */
export const race = signal<NamedRun | undefined>(undefined);
/** A game with the settings of a .cfg. */
export const configured = signal<{ readonly game: Game; readonly file: string } | undefined>(undefined);

const firstIn = (table: object, ...names: (string | undefined)[]): string | undefined =>
  names.find((name) => name !== undefined && Object.hasOwn(table, name));

interface Choices {
  readonly game: Game;
  readonly course: string;
  readonly hud: HudMode;
  readonly drill: string | undefined;
}

/** The address comes first, so that a link works without changing anyone's settings. */
export function choices(): Choices {
  const { params } = address.value;
  const { settings } = store;
  const name = firstIn(games, params.game, settings.game) ?? 'vq3';
  const places = { ...courses, ...(map.value && { map }), ...(race.value && { race }) };
  const course = firstIn(places, params.course, params.drill ? 'field' : settings.course) ?? 'field';
  const game = configured.value?.game.name === name ? configured.value.game : games[name];
  return {
    game: course === 'race' && race.value ? race.value.run.game : game,
    course,
    hud: params.hud === 'full' || params.hud === 'beginner' ? params.hud : settings.hud,
    drill: firstIn(drills, params.drill),
  };
}

export function choose(changes: { game?: string; course?: string; hud?: HudMode }): void {
  setParams(changes);
  store.update(changes);
}
