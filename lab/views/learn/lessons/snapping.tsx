import { useMemo } from 'preact/hooks';
import { eliteForce, type Game, games, vq3 } from 'wishdir';
import { fixed, signed } from 'wishdir/report';
import { jumpHeight } from 'wishdir/strafe';
import { Chips, Slider } from '../../../ui/controls.tsx';
import { Dot, Graph, Line, type Point, type Span } from '../../../ui/figure.tsx';
import { AngleHandle, CurveHandle } from '../handles.tsx';
import { Experiment, Live, lessonControls, unless } from '../lesson.tsx';
import { KEYS, oneTick, peakOf, wishing } from '../measure.ts';
import { Arc, Arrow, Label, TopView, tones } from '../top-view.tsx';
import { angleOf, lengthOf, minus, ORIGIN, polar, range } from '../vectors.ts';

const GAMES = [vq3, eliteForce].map(({ name, title }) => [name, title] as const);
const SPEED = 450;
const ANGLES: Span = [30, 100];
const ANGLE_STEP = 0.25;

const velocityAt = (heading: number): Point => {
  const [x, y] = polar(heading, SPEED);
  return [Math.round(x), Math.round(y)];
};

const pushAt = (game: Game, heading: number, angle: number) =>
  oneTick(game, velocityAt(heading), wishing(KEYS['W+D'], heading - angle));

const useControls = lessonControls({ gameName: vq3.name, heading: 42, angle: 58 });

export function Snapping() {
  const [{ gameName, heading, angle }, control] = useControls();
  const game = games[gameName];
  const [smooth, stairs] = useMemo(() => {
    const pushes = range(...ANGLES, ANGLE_STEP).map((at) => ({ at, ...pushAt(game, heading, at) }));
    return [pushes.map(({ at, exactGain }): Point => [at, exactGain]), pushes.map(({ at, gain }): Point => [at, gain])];
  }, [game, heading]);
  const velocity = velocityAt(heading);
  const { step, exact, rounded, exactGain, gain } = pushAt(game, heading, angle);
  const [pushed, snapped] = [minus(exact, velocity), minus(rounded, velocity)];
  const best = peakOf(stairs)[1];
  const lowest = Math.min(...stairs.map(([, y]) => y));
  const gains: Span = [Math.floor(lowest), Math.ceil(Math.max(best, peakOf(smooth)[1]))];
  const reach = Math.ceil(step) + 0.7;
  const cells = range(-Math.ceil(step), Math.ceil(step));
  const { tickMsec } = vq3;
  return (
    <>
      <div class="prose">
        <p>
          After each tick {game.title}{' '}
          {game === vq3 ? 'rounds your velocity to the nearest' : 'cuts your velocity down to'} whole numbers along the
          map's axes. This is <b>snapping</b>. Pushes are so small that it matters.{' '}
          {lengthOf(pushed) === 0 ? (
            'At this angle the limit allows no push, so there is nothing to snap.'
          ) : (
            <>
              This one of <Live>{fixed(lengthOf(pushed), 2)}</Live> came out <Live>{fixed(lengthOf(snapped), 2)}</Live>{' '}
              long.
            </>
          )}
        </p>
        <p>
          A whole range of angles lands on the same dot, so the smooth slope of gain becomes a stair of{' '}
          <b>snap zones</b>, which shift with your heading. Here the top step gains <Live>{fixed(best, 2)}</Live>, and
          the smooth peak <Live>{fixed(peakOf(smooth)[1], 2)}</Live>. {vq3.title}'s rounding can add speed, while{' '}
          {eliteForce.title}'s cut towards zero takes it away.
        </p>
        <p>
          Gravity is rounded too, so the frame rate matters. In {vq3.title} a jump rises{' '}
          <Live>{fixed(jumpHeight(vq3), 1)}</Live> units at <Live>{fixed(1000 / tickMsec)}</Live> frames a second, and
          only <Live>{fixed(jumpHeight(vq3, tickMsec - 1), 1)}</Live> at <Live>{fixed(1000 / (tickMsec - 1))}</Live>.
        </p>
      </div>
      <Experiment
        task="Swing the wish, and watch the result jump from dot to dot. Climb to the top step."
        notYet={
          unless(best > 0, 'no angle gains at this heading. Try another.') ??
          unless(gain >= best, `this step gains ${fixed(gain, 2)}, and the top one ${fixed(best, 2)}.`)
        }
        conditions={`${game.name} ${heading}`}
        takeaway="Anywhere on that step is equally perfect. Now change the heading, and the steps move."
        controls={
          <>
            <Chips label="Game" options={GAMES} {...control.gameName} />
            <Slider label="Heading on the map" unit="°" min={0} max={90} {...control.heading} />
          </>
        }
        readouts={[
          ['Push, x and y', `${signed(pushed[0], 1)}, ${signed(pushed[1], 1)}`],
          ['Snapped', `${signed(snapped[0])}, ${signed(snapped[1])}`],
          ['Gain unsnapped', signed(exactGain, 2), 'units/s'],
          ['Real gain', signed(gain, 2), 'units/s'],
        ]}
      >
        <TopView caption="The tip of your velocity, close up" ahead={[-reach, reach]} across={[-reach, reach]} grid={1}>
          {cells.flatMap((x) =>
            cells.map((y) => <Dot key={`${x} ${y}`} at={[x, y]} colour={tones.faint} radius={2} />),
          )}
          <Arc radius={step} colour={tones.faint} dash="4 6" />
          <Arrow from={polar(heading, -reach)} to={ORIGIN} colour={tones.velocity} label="velocity" labelAt="left" />
          <Line points={[ORIGIN, polar(heading - angle, reach)]} colour={tones.wish} width={1} dash="3 4" />
          <Arrow to={pushed} colour={tones.wish} width={3} />
          <Arrow to={snapped} colour={tones.gain} width={3} />
          <Dot at={snapped} colour={tones.gain} />
          <Label
            at={snapped}
            towards={angleOf(snapped) + (angleOf(snapped) > heading - angle ? 90 : -90)}
            gap={12}
            colour={tones.gain}
            text="snapped"
          />
          <AngleHandle
            step={ANGLE_STEP}
            label="Wish direction"
            value={heading - angle}
            radius={reach}
            span={[heading - ANGLES[1], heading - ANGLES[0]]}
            onChange={(to) => control.angle.onChange(heading - to)}
          />
        </TopView>
        <Graph caption="Gain in a tick. Dashed: unsnapped" x={ANGLES} y={gains} xLabel="wish angle, degrees">
          <Line points={smooth} colour={tones.wish} width={1.5} dash="5 4" />
          <Line points={stairs} colour={tones.gain} width={3} />
          <CurveHandle step={ANGLE_STEP} label="Angle on the graph" y={gain} span={ANGLES} {...control.angle} />
        </Graph>
      </Experiment>
    </>
  );
}
