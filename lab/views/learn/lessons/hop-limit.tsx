import { useMemo } from 'preact/hooks';
import { csgo, kztimer, simplekz } from 'wishdir';
import { fixed } from 'wishdir/report';
import { runTrial } from 'wishdir/strafe';
import { Dot, Graph, Line, type Point, type Span } from '../../../ui/figure.tsx';
import { CurveHandle } from '../handles.tsx';
import { bonusAt, FASTEST_TURN, hopSpeed } from '../kz.ts';
import { Experiment, Live, lessonControls, unless } from '../lesson.tsx';
import { Label, tones } from '../top-view.tsx';
import { range } from '../vectors.ts';

const LANDINGS: Span = [200, 500];
const CLOSE_SPEED = 1;
const MODES = [
  { game: kztimer, colour: tones.loss, dash: '7 4', labelAt: LANDINGS[1] },
  { game: csgo, colour: tones.shadow, dash: '2 4', labelAt: 365 },
  { game: simplekz, colour: tones.gain, labelAt: LANDINGS[1] },
];

function measure() {
  const { runSpeed } = simplekz;
  const fastest = LANDINGS[1];
  const share = (hopSpeed(simplekz, fastest) - runSpeed) / (fastest - runSpeed);
  return {
    share,
    base: hopSpeed(simplekz, fastest) - share * fastest,
    prestrafe: runSpeed + bonusAt(FASTEST_TURN),
    bot: runTrial(simplekz, 'full-beat', { seconds: 3 }),
    curves: MODES.map(({ game }) => range(...LANDINGS, 2).map((speed): Point => [speed, hopSpeed(game, speed)])),
  };
}

const useControls = lessonControls({ landing: 320 });

export function HopLimit() {
  const [{ landing }, control] = useControls();
  const { share, base, prestrafe, bot, curves } = useMemo(measure, []);
  const takeoffs = MODES.map(({ game }) => hopSpeed(game, landing));
  const kept = hopSpeed(simplekz, landing);
  return (
    <>
      <div class="prose">
        <p>
          A <b>perfect hop</b> is a jump made the moment that you land, before friction slows you.{' '}
          <b>{kztimer.title}</b>, an older set of KZ rules, lets one keep up to{' '}
          <Live>{fixed(hopSpeed(kztimer, LANDINGS[1]))}</Live> units/s. DanZay made {simplekz.title} as an alternative
          that keeps far less.
        </p>
        <p>
          In {simplekz.title}, land at up to <Live>{simplekz.runSpeed}</Live> and you lose nothing. Any faster, and you
          leave at{' '}
          <Live>
            {fixed(share, 1)} × landing speed + {fixed(base)}
          </Live>
          , a little more if some prestrafe is left. Here you land at <Live>{landing}</Live> and leave at{' '}
          <Live>{fixed(kept, 1)}</Live>.
        </p>
        <p>
          Even a perfect bot, which lands at up to <Live>{fixed(bot.topSpeed)}</Live>, leaves at{' '}
          <Live>{fixed(bot.hopSpeed ?? 0)}</Live>. That is hardly more than the <Live>{fixed(prestrafe, 2)}</Live> of a
          plain prestrafe, so speed cannot be piled up from hop to hop.
        </p>
      </div>
      <Experiment
        task="Drag the landing speed. In SimpleKZ, how fast must you land to leave as fast as a full prestrafe?"
        notYet={unless(
          Math.abs(kept - prestrafe) <= CLOSE_SPEED,
          `${simplekz.title} leaves at ${fixed(kept, 1)}, ${kept < prestrafe ? 'under' : 'over'} the ${fixed(prestrafe, 1)} of a prestrafe.`,
        )}
        takeaway={`It takes a landing at ${fixed((prestrafe - base) / share)} just to match a run-up.`}
        readouts={[
          ['Landing', fixed(landing), 'units/s'],
          ...MODES.map(
            ({ game }, at) => [`Hop in ${game.title}`, fixed(takeoffs[at], 1), 'units/s'] as const,
          ).reverse(),
        ]}
      >
        <Graph caption="Take-off speed of a perfect hop, units/s" x={LANDINGS} y={[200, 410]} xLabel="landing speed">
          <Line points={LANDINGS.map((speed) => [speed, prestrafe])} colour={tones.faint} width={1.5} />
          <Label at={[LANDINGS[1], prestrafe]} towards={180} gap={4} colour={tones.faint} text="prestrafe" />
          <Line points={[200, 410].map((speed) => [landing, speed])} colour={tones.faint} width={1} dash="4 5" />
          {MODES.map(({ game, labelAt, ...pen }, at) => (
            <g key={game.name}>
              <Line points={curves[at]} width={3} {...pen} />
              <Label at={[labelAt, hopSpeed(game, labelAt)]} gap={4} colour={pen.colour} text={game.title} />
              <Dot at={[landing, takeoffs[at]]} colour={pen.colour} />
            </g>
          ))}
          <CurveHandle label="Landing speed" colour={tones.gain} y={kept} span={LANDINGS} {...control.landing} />
        </Graph>
      </Experiment>
    </>
  );
}
