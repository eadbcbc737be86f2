import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Analysis } from 'wishdir/analysis';
import { clockText } from '../hud/data.ts';
import type { Transport } from './transport.ts';

/** The picture's own units. It is stretched to the page. */
const [WIDTH, HEIGHT] = [1000, 100];
const MOST_POINTS = 1000;
/** More take-offs than this would be a blur. */
const MOST_MARKS = 150;
/** Over the top speed, for what was missed. */
const HEADROOM = 1.2;
const SKIP_MSEC = 1000;

const KEYS: Readonly<Record<string, (transport: Transport, event: KeyboardEvent) => void>> = {
  ' ': (transport) => transport.toggle(),
  ArrowLeft: (transport, event) => nudge(transport, event, -1),
  ArrowRight: (transport, event) => nudge(transport, event, 1),
  ArrowUp: (transport) => transport.stepJump(-1),
  ArrowDown: (transport) => transport.stepJump(1),
};

function nudge(transport: Transport, { shiftKey }: KeyboardEvent, way: 1 | -1): void {
  if (shiftKey) transport.seek(transport.timeMs.value + way * SKIP_MSEC);
  else transport.stepFrame(way);
}

/** As the player's own timer showed it, like every time in the report. */
function timerText({ timed }: Analysis, timeMs: number): string {
  const shown = timeMs - (timed?.fromMs ?? 0);
  return `${shown < 0 ? '−' : ''}${clockText(Math.abs(shown))}`;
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
export function Timeline({ transport }: { transport: Transport }): JSX.Element {
  const { analysis } = transport.footage;
  const picture = useMemo(() => pictureOf(analysis), [analysis]);
  const timeMs = transport.timeMs.value;
  return (
    <div class="timeline">
      {picture}
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={timerText(analysis, timeMs)}
        min={0}
        max={transport.endMs}
        step="any"
        value={timeMs}
        onPointerDown={() => transport.pause()}
        onInput={(event) => transport.seek(event.currentTarget.valueAsNumber)}
        onKeyDown={(event) => {
          if (!Object.hasOwn(KEYS, event.key) || event.altKey || event.metaKey) return;
          event.preventDefault();
          KEYS[event.key](transport, event);
        }}
      />
    </div>
  );
}

export function Clock({ transport }: { transport: Transport }): JSX.Element {
  return (
    <span class="clock" role="timer">
      {timerText(transport.footage.analysis, transport.timeMs.value)}
    </span>
  );
}
