import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Analysis } from 'wishdir/analysis';
import { clock } from 'wishdir/report';
import type { Playhead } from './playhead.ts';

/** The picture's own units. It is stretched to the page. */
const [WIDTH, HEIGHT] = [1000, 100];
const MOST_POINTS = 1000;
/** More take-offs than this would be a blur. */
const MOST_MARKS = 150;
/** Over the top speed, for what was missed. */
const HEADROOM = 1.2;
const SKIP_MSEC = 1000;

const KEYS: Readonly<Record<string, (playhead: Playhead, event: KeyboardEvent) => void>> = {
  ' ': (playhead) => playhead.toggle(),
  ArrowLeft: (playhead, event) => nudge(playhead, event, -1),
  ArrowRight: (playhead, event) => nudge(playhead, event, 1),
  ArrowUp: (playhead) => playhead.stepJump(-1),
  ArrowDown: (playhead) => playhead.stepJump(1),
};

function nudge(playhead: Playhead, { shiftKey }: KeyboardEvent, way: 1 | -1): void {
  if (shiftKey) playhead.seek(playhead.timeMs.value + way * SKIP_MSEC);
  else playhead.stepFrame(way);
}

/** As the player's own timer showed it, like every time in the report. */
function timerText({ timed }: Analysis, timeMs: number): string {
  return clock(timeMs - (timed?.fromMs ?? 0));
}

function pictureOf({ track, jumps, durationMs, timed }: Analysis): JSX.Element {
  const stride = Math.ceil(track.length / MOST_POINTS);
  const points = track.filter((_, at) => at % stride === 0 || at === track.length - 1);
  const top = HEADROOM * Math.max(1, ...points.map(({ speed }) => speed));
  const x = (timeMs: number): number => (WIDTH * timeMs) / (durationMs || 1);
  const area = (speeds: readonly number[]): string => {
    const corners = points.map(({ timeMs }, at) => `${at && x(timeMs)},${HEIGHT * (1 - speeds[at] / top)}`);
    return `0,${HEIGHT} ${corners.join(' ')} ${WIDTH},${HEIGHT}`;
  };
  const marks = jumps.length > MOST_MARKS ? [] : jumps.map(({ timeMs }) => `M${x(timeMs)} ${HEIGHT}v-24`);
  const untimed = timed && `M0 0H${x(timed.fromMs)}V${HEIGHT}H0zM${WIDTH} 0H${x(timed.toMs)}V${HEIGHT}H${WIDTH}z`;
  return (
    <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
      <polygon class="missed" points={area(points.map(({ speed, bestSpeed }) => bestSpeed ?? speed))} />
      <polygon class="speed" points={area(points.map(({ speed }) => speed))} />
      <path class="takeoffs" d={marks.join('')} />
      {untimed && <path class="untimed" d={untimed} />}
    </svg>
  );
}

/** Speed over the whole run, under a slider. */
export function Timeline({ playhead }: { playhead: Playhead }): JSX.Element {
  const { analysis } = playhead.analysed;
  const picture = useMemo(() => pictureOf(analysis), [analysis]);
  const timeMs = playhead.timeMs.value;
  return (
    <div class="timeline">
      {picture}
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={timerText(analysis, timeMs)}
        min={0}
        max={playhead.endMs}
        step="any"
        value={timeMs}
        onPointerDown={() => playhead.pause()}
        onInput={(event) => playhead.seek(event.currentTarget.valueAsNumber)}
        onKeyDown={(event) => {
          if (!Object.hasOwn(KEYS, event.key) || event.altKey || event.metaKey) return;
          event.preventDefault();
          KEYS[event.key](playhead, event);
        }}
      />
    </div>
  );
}

export function Clock({ playhead }: { playhead: Playhead }): JSX.Element {
  return (
    <span class="clock" role="timer">
      {timerText(playhead.analysed.analysis, playhead.timeMs.value)}
    </span>
  );
}
