import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Game } from 'wishdir';
import type { Hud } from '../../hud/hud.ts';
import type { Renderer } from '../../scene/renderer.ts';
import { Viewport } from '../../scene/viewport.tsx';
import { setParams } from '../../shell/address.ts';
import { useFiles } from '../../shell/files.ts';
import { complain } from '../../shell/notices.tsx';
import { runToRace } from '../../shell/shared-runs.ts';
import { type Arena, courseArena, mapArena, raceArena } from './arena.ts';
import { movementKeys } from './bindings.ts';
import { drills } from './drills.ts';
import { openInPlay } from './files.ts';
import { KeyHints } from './key-hints.tsx';
import { Menu } from './menu.tsx';
import { drawPlay, drawShowcase, pathOf } from './screen.ts';
import { choices, map, race, store } from './state.ts';
import { Tone } from './tone.ts';
import { Trainer } from './trainer.ts';
import { useCapture } from './use-capture.ts';
import './play.css';

const lessMotion = matchMedia('(prefers-reduced-motion: reduce)');

function arenaFor(game: Game, course: string): Arena {
  if (course === 'race' && race.value) return raceArena(race.value);
  if (course !== 'map' || map.value === undefined) return courseArena(game, course);
  try {
    return mapArena(game, map.value);
  } catch (error) {
    // Another game's larger hull may not fit.
    complain(error);
    return courseArena(game, 'field');
  }
}

function takeRace(): void {
  if (runToRace.value === undefined) return;
  race.value = runToRace.value;
  runToRace.value = undefined;
  setParams({ course: 'race', drill: undefined });
}

export function View(): JSX.Element {
  useMemo(takeRace, []);
  useFiles('play', openInPlay);
  const { game, course, hud: mode, drill } = choices();
  const { settings } = store;
  const file = course === 'map' ? map.value : undefined;
  const arena = useMemo(() => arenaFor(game, course), [game, course, file]);
  const trainer = useMemo(() => new Trainer(arena, store, drill ? drills[drill] : undefined), [arena, drill]);
  const element = useRef<HTMLDivElement>(null);
  const mouse = useCapture(element, trainer);
  const [hasPicture, setHasPicture] = useState(false);

  useLayoutEffect(() => {
    const { controls, loop } = trainer.play;
    const { sensitivity, invertPitch, keys, slowMotion } = settings;
    Object.assign(controls, { sensitivity, invertPitch, bindings: movementKeys(keys) });
    if (loop.timeScale !== 1) loop.timeScale = slowMotion;
  }, [trainer, settings]);

  const isSounding = settings.sound && mouse.isLocked;
  const tone = useMemo(() => (isSounding ? new Tone() : undefined), [isSounding]);
  useLayoutEffect(() => () => tone?.dispose(), [tone]);

  const showcase = mouse.isLocked || trainer.played ? undefined : arena.rival;
  // Each render makes this anew, so a picture that stands still is drawn only after a change or a resize.
  let drawnAspect: number | undefined;
  const shown = useRef({ rival: undefined as typeof showcase, since: 0 });
  const onFrame = (renderer: Renderer, hud: Hud, now: number): void => {
    const isStill = !mouse.isLocked && (showcase === undefined || lessMotion.matches);
    if (isStill && drawnAspect === renderer.aspect) return;
    drawnAspect = renderer.aspect;
    if (!hasPicture) setHasPicture(true);
    renderer.show(arena.scenery);
    if (shown.current.rival !== showcase) {
      shown.current = { rival: showcase, since: now };
      renderer.showPaths(...(showcase ? [pathOf(showcase)] : []));
    }
    if (showcase) drawShowcase(renderer, hud, trainer, showcase, isStill ? 0 : now - shown.current.since);
    else drawPlay(renderer, hud, trainer, now, { fov: settings.fov, mode: mouse.isLocked ? mode : undefined, tone });
  };

  return (
    <div class={mouse.isLocked ? 'play playing' : 'play'}>
      {/* biome-ignore lint/a11y: the menu's Play button does the same by keyboard */}
      <div ref={element} onClick={hasPicture ? mouse.lock : undefined}>
        <Viewport label={`${arena.title} in ${game.title}`} onFrame={onFrame} />
      </div>
      {mouse.isLocked ? (
        <KeyHints keys={settings.keys} isBrief />
      ) : (
        <Menu trainer={trainer} onPlay={hasPicture ? mouse.lock : undefined} refusal={mouse.refusal} />
      )}
    </div>
  );
}
