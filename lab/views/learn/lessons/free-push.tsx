import { useMemo } from 'preact/hooks';
import { type Game, vq3, xonotic, xonoticXdf } from 'wishdir';
import { fixed, signed } from 'wishdir/report';
import { type Keys, Strafer } from 'wishdir/strafe';
import { Graph, Line, type Point, type Span } from '../../../ui/figure.tsx';
import { CurveHandle } from '../handles.tsx';
import { Experiment, Live, lessonControls, unless } from '../lesson.tsx';
import { AIR, KEYS, oneTick, testPlayer, wishing } from '../measure.ts';
import { Label, tones } from '../top-view.tsx';
import { range } from '../vectors.ts';

const SPEEDS: Span = [400, 1100];
const SPEED_STEP = 10;
const CLOSE_SPEED = 20;
const ANGLES: Span = [0, 90];
const GAINS: Span = [0, 300];
/** In degrees. A view angle is rounded, and may fall just short of the peak. */
const PAST_THE_EDGE = 0.01;
const NEAR_BEST = 0.99;
/** Less than this, in units/s², is no gain. */
const NOTHING = 0.1;
const GAMES = [
  { game: vq3, colour: tones.velocity, dash: '5 4', width: 1.5 },
  { game: xonotic, colour: tones.loss, width: 3.5 },
];

/** In units/s a second, since the games' ticks differ. */
const gainAt = (game: Game, speed: number, angle: number, keys: Keys = KEYS['W+D']): number =>
  (1000 * oneTick(game, [speed, 0], wishing(keys, -angle)).exactGain) / game.tickMsec;

const byAngle = (game: Game, speed: number): Point[] =>
  range(...ANGLES, 0.5).map((angle) => [angle, Math.max(0, gainAt(game, speed, angle))]);

/** A sharp peak falls between any samples, so the textbook's angle is tried as well. */
function bestGain(game: Game, speed: number): number {
  const { wishAngle } = new Strafer().textbook(testPlayer(game, [speed, 0]).player, KEYS['W+D'], AIR, 'right');
  return Math.max(
    0,
    ...[PAST_THE_EDGE - wishAngle, ...range(...ANGLES, 10)].map((angle) => gainAt(game, speed, angle)),
  );
}

const useControls = lessonControls({ speed: 600 });

export function FreePush() {
  const [{ speed }, control] = useControls();
  const bests = useMemo(
    () => GAMES.map(({ game }) => range(...SPEEDS, SPEED_STEP).map((at): Point => [at, bestGain(game, at)])),
    [],
  );
  const ceiling = bests[1].find(([, gain]) => gain < NOTHING)?.[0] ?? SPEEDS[1];
  const curves = GAMES.map(({ game }) => byAngle(game, speed));
  const [quakeBest, best] = GAMES.map(({ game }) => bestGain(game, speed));
  const band = curves[1].filter(([, gain]) => gain > Math.max(NOTHING, NEAR_BEST * best));
  const width = band.length === 0 ? 0 : band[band.length - 1][0] - band[0][0];
  const forward = gainAt(xonotic, speed, 0, KEYS.W);
  return (
    <>
      <div class="prose">
        <p>
          {xonotic.title}, a free arena shooter, runs at <Live>{xonotic.runSpeed}</Live> and bends the rule. A share of
          every push ignores the limit, so below a ceiling even hopping with <kbd>W</kbd> alone gains. At{' '}
          <Live>{speed}</Live> that gives <Live>{fixed(forward)}</Live> units/s every second.
        </p>
        {best < NOTHING ? (
          <p>Strafing gives nothing here either, at any angle: you have reached the ceiling.</p>
        ) : (
          <p>
            Strafing gives <Live>{fixed(best)}</Live> here. But the gain is capped, which shaves Quake's sharp peak into
            a flat top <Live>{fixed(width)}°</Live> wide. Anywhere on it, rough aim is as good as perfect aim.
          </p>
        )}
        <p>
          Both gains fade as you near the ceiling. The racing physics, {xonoticXdf.title}, goes back to a run of{' '}
          <Live>{xonoticXdf.runSpeed}</Live> and a sharp peak with no ceiling. There <kbd>W</kbd> alone gains just{' '}
          <Live>{fixed(gainAt(xonoticXdf, speed, 0, KEYS.W))}</Live>.
        </p>
      </div>
      <Experiment
        task={`Drag the speed up. Where does ${xonotic.title} stop giving anything at all?`}
        notYet={
          unless(best < NOTHING, `strafing still gains ${fixed(best)} here.`) ??
          unless(speed <= ceiling + CLOSE_SPEED, 'nothing gains here, but the gain ends at a lower speed.')
        }
        takeaway={`In the air, nothing gains from ${ceiling} on. ${vq3.title} gives less and less, but never stops.`}
        readouts={[
          ['Speed', fixed(speed), 'units/s'],
          [`${xonotic.title}, W alone`, signed(forward), 'a second'],
          [`${xonotic.title}, best`, signed(best), 'a second'],
          [`${vq3.title}, best`, signed(quakeBest), 'a second'],
        ]}
      >
        <Graph caption="Best gain a second, before rounding" x={SPEEDS} y={GAINS} xLabel="speed, units/s">
          {GAMES.map(({ game, ...pen }, at) => (
            <g key={game.name}>
              <Line points={bests[at]} {...pen} />
              <Label at={bests[at].at(-6) as Point} gap={14} colour={pen.colour} text={game.title} />
            </g>
          ))}
          <CurveHandle label="Speed" colour={tones.loss} y={best} span={SPEEDS} step={SPEED_STEP} {...control.speed} />
        </Graph>
        <Graph caption={`Gain a second with W+D, at ${speed}`} x={ANGLES} y={GAINS} xLabel="wish angle, degrees">
          {GAMES.map(({ game, ...pen }, at) => (
            <Line key={game.name} points={curves[at]} {...pen} />
          ))}
        </Graph>
      </Experiment>
    </>
  );
}
