import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Viewport } from '../scene/viewport.tsx';
import { BareChips, BareSelect, type Options } from '../ui/controls.tsx';
import { PATH_GRADIENT } from './path-line.ts';
import { type Extras, playbackScene } from './playback-scene.ts';
import type { Camera, Playhead } from './playhead.ts';
import { Clock, Timeline } from './timeline.tsx';
import './playback.css';

const CAMERAS: Options<Camera> = [
  ['eyes', 'First person'],
  ['behind', 'Behind'],
  ['above', 'Whole path'],
];
const RATES = ['0.1', '0.25', '0.5', '1', '2', '4'].map((rate) => [rate, `${rate}×`] as const);
const DEGREES_A_PIXEL = 0.3;
const MOST_TILT = 50;
const ICONS = {
  play: 'M4 2v12l10-6z',
  pause: 'M3 2h4v12H3zM9 2h4v12H9z',
  previous: 'M2 3h2v10H2zM14 3v10L5 8z',
  next: 'M12 3h2v10h-2zM2 3v10l9-5z',
};

function IconButton(props: { label: string; icon: string; class?: string; onClick: () => void }): JSX.Element {
  return (
    <button type="button" class={props.class} aria-label={props.label} title={props.label} onClick={props.onClick}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={props.icon} />
      </svg>
    </button>
  );
}

/** Stops the playback on the page at a time, brings it into view, and gives its timeline the keyboard. */
export function showTime(playhead: Playhead, timeMs: number): void {
  playhead.stopAt(timeMs);
  document.querySelector('.playback')?.scrollIntoView({ block: 'nearest' });
  document.querySelector<HTMLElement>('.timeline input')?.focus({ preventScroll: true });
}

/** A run in 3D with its HUD, a timeline and the buttons to play it. Without WebGL, the last two still work. */
export function Playback(props: Extras & { playhead: Playhead; camera: Camera }): JSX.Element {
  const { playhead, rival, jumpCards } = props;
  const camera = playhead.camera.value ?? props.camera;
  const turned = useRef({ yaw: 0, pitch: 0 });
  const draw = useMemo(() => playbackScene(playhead, { rival, jumpCards }), [playhead, rival, jumpCards]);
  useLayoutEffect(() => () => playhead.pause(), [playhead]);
  const { analysis, name } = playhead.analysed;
  const playing = playhead.playing.value;

  const drag = ({ buttons, movementX, movementY }: PointerEvent): void => {
    if (buttons !== 1) return;
    const { yaw, pitch } = turned.current;
    turned.current = {
      yaw: yaw - DEGREES_A_PIXEL * movementX,
      pitch: Math.max(-MOST_TILT, Math.min(MOST_TILT, pitch + DEGREES_A_PIXEL * movementY)),
    };
  };
  const choose = (chosen: Camera): void => {
    turned.current = { yaw: 0, pitch: 0 };
    playhead.camera.value = chosen;
  };

  return (
    <section class="playback" aria-label="Playback">
      <Viewport label={`${name} in 3D`} onFrame={(renderer, hud) => draw(renderer, hud, camera, turned.current)}>
        {camera !== 'eyes' && <div class="orbit" title="Drag to look round" onPointerMove={drag} />}
        <BareChips class="chips cameras" options={CAMERAS} value={camera} onChange={choose} />
        {analysis.efficiency !== null && (
          <div class="trail-key inline">
            no gain <span style={{ background: PATH_GRADIENT }} /> full gain
          </div>
        )}
      </Viewport>
      <Timeline playhead={playhead} />
      <div class="playback-buttons inline">
        <IconButton
          class="primary"
          label={playing ? 'Pause' : 'Play'}
          icon={playing ? ICONS.pause : ICONS.play}
          onClick={() => playhead.toggle()}
        />
        {analysis.jumps.length > 0 && (
          <>
            <IconButton label="Previous jump" icon={ICONS.previous} onClick={() => playhead.stepJump(-1)} />
            <IconButton label="Next jump" icon={ICONS.next} onClick={() => playhead.stepJump(1)} />
          </>
        )}
        <Clock playhead={playhead} />
        <p>
          On the timeline: <kbd>Space</kbd> play <kbd>←</kbd> <kbd>→</kbd> tick <kbd>↑</kbd> <kbd>↓</kbd> jump
        </p>
        <BareSelect
          label="Playback speed"
          options={RATES}
          value={`${playhead.rate.value}`}
          onChange={(rate) => (playhead.rate.value = Number(rate))}
        />
      </div>
    </section>
  );
}
