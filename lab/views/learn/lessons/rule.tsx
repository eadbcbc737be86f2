import { useMemo } from 'preact/hooks';
import { vq3 } from 'wishdir';
import { fixed, signed } from 'wishdir/report';
import { Slider } from '../../../ui/controls.tsx';
import { Graph, Line, type Point, type Span } from '../../../ui/figure.tsx';
import { AngleHandle, CurveHandle } from '../handles.tsx';
import { Experiment, Live, lessonControls, unless } from '../lesson.tsx';
import { KEYS, oneTick, peakOf } from '../measure.ts';
import { Arc, Arrow, Label, Shadow, TopView, tones } from '../top-view.tsx';
import { lengthOf, minus, plus, polar, projection, range, times } from '../vectors.ts';

const REACH = 640;
const ANGLES: Span = [0, 105];
const ANGLE_STEP = 0.5;
const MAGNIFIED = 50;
const NEAR_BEST = 0.95;

const useControls = lessonControls({ speed: 480, angle: 35 });

export function Rule() {
  const [{ speed, angle }, control] = useControls();
  const velocity: Point = [speed, 0];
  const curve = useMemo(
    () => range(...ANGLES, ANGLE_STEP).map((at): Point => [at, pushAt(speed, at).exactGain]),
    [speed],
  );
  const [bestAngle, bestGain] = peakOf(curve);
  const { wishspeed, step, exact, exactGain } = pushAt(speed, angle);
  const push = minus(exact, velocity);
  const shadow = projection(velocity, -angle);
  const gaining = curve.filter(([, gain]) => gain > 0).map(([at]) => at);
  return (
    <>
      <div class="prose">
        <p>
          {vq3.title} never checks your speed. Each tick in the air it takes the shadow of your velocity on the wish
          direction, and compares that with the <b>wish speed</b> of <Live>{fixed(wishspeed)}</Live>.
        </p>
        <p>
          If the shadow falls short, you get a push of <Live>{fixed(step, 2)}</Live>, or just enough to close the gap if
          that is less. If it reaches the limit, you get nothing. That is the whole rule.
        </p>
        <p>
          Right now the shadow is <Live>{fixed(shadow)}</Live>, so the push is <Live>{fixed(lengthOf(push), 2)}</Live>.
          At this speed you gain from <Live>{fixed(gaining[0])}°</Live> to{' '}
          <Live>{fixed(gaining[gaining.length - 1])}°</Live> off your path. Wider than that, the push brakes you.
        </p>
        <p>
          {gaining[0] > 0
            ? 'The peak is lopsided. A little too wide costs a little; a little too narrow costs everything.'
            : 'Under the wish speed, even a push straight ahead gains. The angle only starts to matter when you are faster.'}
        </p>
      </div>
      <Experiment
        task="Swing the wish out until the shadow slips under the limit. Find the angle that gains most."
        notYet={
          unless(speed > wishspeed, `up to ${fixed(wishspeed)}, straight ahead is best. Raise the speed.`) ??
          unless(
            exactGain >= NEAR_BEST * bestGain,
            angle < bestAngle
              ? 'the angle is too narrow, so the limit cuts off the push.'
              : 'the angle is too wide, so the push mostly turns you.',
          )
        }
        conditions={`${speed}`}
        takeaway="The best angle just clears the limit. Now raise the speed, and watch it move outwards."
        controls={<Slider label="Speed" unit=" units/s" min={200} max={600} {...control.speed} />}
        readouts={[
          ['Wish angle', `${fixed(angle, 1)}°`],
          ['Projection', fixed(shadow), `of ${fixed(wishspeed)}`],
          ['Gain this tick', signed(exactGain, 2), 'units/s'],
          ['Best angle', `${fixed(bestAngle, 1)}°`],
        ]}
      >
        <TopView caption={`From above, with the push × ${MAGNIFIED}`} ahead={[-160, 680]} across={[-110, REACH]}>
          <Arc from={-gaining[0]} to={-gaining[gaining.length - 1]} radius={REACH} colour={tones.gain} width={6} />
          <Label at={polar(-gaining[gaining.length - 1], REACH)} towards={180} colour={tones.gain} text="gains" />
          <Shadow velocity={velocity} angle={-angle} limit={wishspeed} reach={REACH} />
          <Label at={polar(-angle, wishspeed)} towards={-angle - 90} gap={34} colour={tones.wish} text="limit" />
          <Label at={polar(-angle, 0.8 * REACH)} towards={90 - angle} colour={tones.wish} text="wish" />
          <Arrow to={velocity} colour={tones.velocity} label="velocity" labelAt="left" />
          <Arrow
            from={velocity}
            to={plus(velocity, times(push, MAGNIFIED))}
            colour={exactGain < 0 ? tones.loss : tones.gain}
            label={lengthOf(push) > 0 ? 'push' : 'no push'}
          />
          <AngleHandle
            label="Wish angle"
            step={ANGLE_STEP}
            value={-angle}
            radius={REACH}
            span={[-ANGLES[1], 0]}
            onChange={(to) => control.angle.onChange(-to)}
          />
        </TopView>
        <Graph caption="Gain in a tick, before rounding" x={ANGLES} y={[-1, 2.7]} xLabel="wish angle, degrees">
          <Line points={curve} colour={tones.gain} />
          <CurveHandle step={ANGLE_STEP} label="Angle on the graph" y={exactGain} span={ANGLES} {...control.angle} />
        </Graph>
      </Experiment>
    </>
  );
}

const pushAt = (speed: number, angle: number) => oneTick(vq3, [speed, 0], { ...KEYS.W, yaw: -angle });
