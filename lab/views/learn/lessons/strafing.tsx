import { useEffect, useMemo, useState } from 'preact/hooks';
import { vq3 } from 'wishdir';
import { fixed, percent } from 'wishdir/report';
import { Strafer } from 'wishdir/strafe';
import { Button, Chips, keysOf } from '../../../ui/controls.tsx';
import { Dot, Graph, Line, type Point } from '../../../ui/figure.tsx';
import { AngleHandle } from '../handles.tsx';
import { Experiment, Live, lessonControls, unless } from '../lesson.tsx';
import { AIR, flat, KEYS, oneTick, peakOf, speedOf, testPlayer } from '../measure.ts';
import { Arrow, Label, Shadow, TopView, tones, ViewCone } from '../top-view.tsx';
import { angleOf, polar, projection, range } from '../vectors.ts';

const SECONDS = 4;
const TICKS = (1000 * SECONDS) / vq3.tickMsec;
const SLOWED = 2;
/** A hidden tab must not use up the flight. */
const LONGEST_FRAME_MSEC = 100;
const GOAL = 1.75 * vq3.runSpeed;

const STYLES = {
  W: { keys: KEYS.W, surface: 'air' },
  'W+D': { keys: KEYS['W+D'], surface: 'air' },
  'D, on slick ground': { keys: KEYS.D, surface: 'slick' },
} as const;
type Style = keyof typeof STYLES;

const ADVICE = {
  stalled: 'the shadow is at the limit. Turn away from your path.',
  braking: 'the wish points against your motion. Turn back.',
  weak: 'the wish is too wide to gain much. Turn more slowly.',
  gaining: 'you are gaining. Keep turning.',
};
type Push = keyof typeof ADVICE;

/** Under this share of the limit, the shadow gives too little gain to reach the goal. */
const WEAK_SHADOW = 0.6;

function pushAt(shadow: number): Push {
  if (shadow >= vq3.runSpeed) return 'stalled';
  if (shadow < 0) return 'braking';
  return shadow < WEAK_SHADOW * vq3.runSpeed ? 'weak' : 'gaining';
}

/** One attempt, from a plain run. It keeps its speed against time. */
function takeOff(style: Style) {
  const { keys, surface } = STYLES[style];
  const { player, run } = testPlayer(vq3, [vq3.runSpeed, 0], surface);
  const speeds: Point[] = [[0, vq3.runSpeed]];
  const counts: Record<Push, number> = { stalled: 0, braking: 0, weak: 0, gaining: 0 };
  const tick = (yaw: number): void => {
    const before = flat(player.velocity);
    run({ ...keys, yaw });
    counts[pushAt(projection(before, angleOf(flat(player.push.wishdir))))]++;
    speeds.push([(player.ticks * vq3.tickMsec) / 1000, speedOf(player)]);
  };
  return { style, keys, player, speeds, counts, tick, yaw: 0 };
}

type Flight = ReturnType<typeof takeOff>;

/** What to do now, or what went wrong once the time is up. */
function adviceOn({ player, counts }: Flight, now: Push): string {
  if (player.ticks === 0) return 'move the view to start.';
  if (player.ticks < TICKS) return ADVICE[now];
  const worst = (['stalled', 'braking', 'weak'] as const).reduce((a, b) => (counts[b] > counts[a] ? b : a));
  const cure = worst === 'stalled' ? 'keep turning' : 'turn more slowly';
  return `time is up. The push was ${worst} for ${percent(counts[worst] / TICKS)} of it. Start again, and ${cure}.`;
}

function flown(style: Style, aim: (flight: Flight) => number): Point[] {
  const flight = takeOff(style);
  for (const _ of range(1, TICKS)) flight.tick(aim(flight));
  return flight.speeds;
}

const useControls = lessonControls({ flight: takeOff('W') });

export function Strafing() {
  const [{ flight }, control] = useControls();
  const [flying, setFlying] = useState(false);
  const [, redraw] = useState({});
  const [ahead, frozen, perfect] = useMemo(() => {
    const strafer = new Strafer();
    return [
      flown('W', () => 0),
      flown('W+D', () => 0),
      flown('W+D', ({ player, keys }) => strafer.anyBest(player, keys, AIR, 'right').yaw),
    ];
  }, []);

  useEffect(() => {
    if (!flying) return;
    let then: number | undefined;
    let owed = 0;
    let frame = requestAnimationFrame(function advance(now) {
      owed += Math.min(LONGEST_FRAME_MSEC, now - (then ?? now)) / SLOWED;
      then = now;
      for (; owed > 0 && flight.player.ticks < TICKS; owed -= vq3.tickMsec) flight.tick(flight.yaw);
      redraw({});
      if (flight.player.ticks < TICKS) frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [flight, flying]);

  const restart = (style: Style): void => {
    control.flight.onChange(takeOff(style));
    setFlying(false);
  };
  const look = (yaw: number): void => {
    flight.yaw = yaw;
    setFlying(true);
    redraw({});
  };
  const { player, keys, yaw, speeds } = flight;
  const velocity = flat(player.velocity);
  const speed = speedOf(player);
  const { wishAngle, wishspeed } = oneTick(vq3, velocity, { ...keys, yaw });
  const shadow = projection(velocity, wishAngle);
  const push = pushAt(shadow);
  const reach = Math.max(GOAL, speed);
  const end = (line: Point[]): string => fixed(line[TICKS][1]);
  return (
    <>
      <div class="prose">
        <p>
          Hop along with <kbd>W</kbd>, looking where you go, and the shadow is your whole speed. It sits on the limit,
          no push comes, and after {SECONDS} seconds you still have <Live>{end(ahead)}</Live>.
        </p>
        <p>
          Add <kbd>D</kbd>, and the wish swings out, the shadow drops and the pushes return. But each push also turns
          your velocity towards the wish, so the shadow grows back. With a still mouse you stall again, at{' '}
          <Live>{end(frozen)}</Live>.
        </p>
        <p>
          So <b>keep turning</b>, just ahead of your own velocity. That is strafing, and at the best angle it gives{' '}
          <Live>{end(perfect)}</Live>. Change sides now and then to hold a course.
        </p>
        <p>
          Jumping only keeps you clear of friction. Slick ground has none, so there <kbd>D</kbd> alone does the same
          with no jumps.
        </p>
      </div>
      <Experiment
        task={`Time starts, slowed down, when you move the view. Keep turning it, and reach ${fixed(GOAL)}.`}
        notYet={unless(peakOf(speeds)[1] >= GOAL, adviceOn(flight, push))}
        takeaway="You strafed. The velocity chases the wish, and you gain for as long as it never catches up."
        controls={
          <>
            <Chips label="Keys held" options={keysOf(STYLES)} value={flight.style} onChange={restart} />
            <Button onClick={() => restart(flight.style)}>Start again</Button>
          </>
        }
        readouts={[
          ['Speed', fixed(speed), 'units/s'],
          ['Projection', fixed(shadow), `of ${fixed(wishspeed)}`],
          ['Push', push],
          ['Time left', fixed(SECONDS - speeds[player.ticks][0], 1), 's'],
        ]}
      >
        <TopView caption="From above. The yellow bar is the limit." ahead={[-reach, reach]} across={[-reach, reach]}>
          <ViewCone yaw={yaw} reach={reach} />
          <Shadow velocity={velocity} angle={wishAngle} limit={wishspeed} reach={0.85 * reach} />
          <Arrow to={velocity} colour={tones.velocity} label="velocity" labelAt="left" />
          <Label at={polar(yaw, reach)} towards={yaw + 90} gap={26} colour={tones.velocity} text="view" />
          <AngleHandle label="View" colour={tones.velocity} value={yaw} radius={reach} onChange={look} />
        </TopView>
        <Graph caption="Speed, units/s" x={[0, SECONDS]} y={[0, 1.08 * perfect[TICKS][1]]} xLabel="seconds">
          <Line points={perfect} colour={tones.faint} width={1.5} dash="6 4" />
          <Label at={perfect[TICKS]} colour={tones.faint} text="best angle" />
          <Line points={frozen} colour={tones.faint} width={1.5} dash="2 4" />
          <Label at={frozen[TICKS]} colour={tones.faint} text="W+D, still mouse" />
          <Line points={ahead} colour={tones.faint} width={1.5} />
          <Label at={ahead[TICKS]} towards={180} colour={tones.faint} text="W, looking ahead" />
          <Line points={speeds} colour={tones.gain} width={3.5} />
          <Dot at={speeds[player.ticks]} colour={tones.gain} />
        </Graph>
      </Experiment>
    </>
  );
}
