import { vq3 } from 'wishdir';
import { fixed, signed } from 'wishdir/report';
import { wrapDegrees } from 'wishdir/strafe';
import { Dot, type Point } from '../../../ui/figure.tsx';
import { bearing, VectorHandle } from '../handles.tsx';
import { Experiment, Live, lessonControls, unless } from '../lesson.tsx';
import { KEYS, oneTick } from '../measure.ts';
import { Arc, Arrow, TopView, tones } from '../top-view.tsx';
import { angleOf, lengthOf, ORIGIN, plus } from '../vectors.ts';

const CLEAR_TURN = 15;
const SAME_SPEED = 4;
const LEAST_SPEED = 100;

const useControls = lessonControls({ velocity: [vq3.runSpeed, 0] as Point, push: [90, -140] as Point });

export function Adding() {
  const [{ velocity, push }, control] = useControls();
  const sum = plus(velocity, push);
  const gain = lengthOf(sum) - lengthOf(velocity);
  const turn = wrapDegrees(angleOf(sum) - angleOf(velocity));
  return (
    <>
      <div class="prose">
        <p>
          Your speed is just a number, or <b>scalar</b>. Your <b>velocity</b> is a <b>vector</b>: an arrow as long as
          your speed, pointing where you travel. A plain run in {vq3.title} is an arrow of <Live>{vq3.runSpeed}</Live>{' '}
          units a second.
        </p>
        <p>
          The game cuts time into ticks of <Live>{vq3.tickMsec} ms</Live>. In each one your keys add a second arrow, a{' '}
          <b>push</b>, to the tip of the first. Pushes over time are what acceleration means.
        </p>
        <p>
          The part of a push that lies along your path changes your speed, and the part across it turns you. A real push
          in the air is only <Live>{fixed(oneTick(vq3, ORIGIN, KEYS.W).step, 2)}</Live> long. The one drawn here is{' '}
          <Live>{fixed(lengthOf(push))}</Live> long, and changes your speed by <Live>{signed(gain)}</Live>.
        </p>
      </div>
      <Experiment
        task="Aim the push so that you turn sharply and keep the same speed."
        notYet={
          unless(lengthOf(velocity) >= LEAST_SPEED, 'you are hardly moving. Make the velocity longer.') ??
          unless(Math.abs(turn) >= CLEAR_TURN, `you turn by less than ${CLEAR_TURN}°. Push more to the side.`) ??
          unless(gain <= SAME_SPEED, 'you speed up. Pull the push back to the circle.') ??
          unless(gain >= -SAME_SPEED, 'you slow down. Move the push out to the circle.')
        }
        takeaway="A push that ends on the circle only turns you. Outside it you gain speed, and inside you lose it."
        readouts={[
          ['Speed before', fixed(lengthOf(velocity)), 'units/s'],
          ['Speed after', fixed(lengthOf(sum)), 'units/s'],
          ['Gain', signed(gain), 'units/s'],
          ['Turn', bearing(turn)],
        ]}
      >
        <TopView caption="From above. The circle marks your old speed." ahead={[-40, 500]} across={[-300, 300]}>
          <Arc radius={lengthOf(velocity)} colour={tones.faint} dash="4 6" />
          <Arrow to={sum} colour={tones.gain} label="new velocity" labelAt={turn > 0 ? 'left' : 'right'} />
          <Arrow to={velocity} colour={tones.velocity} label="velocity" labelAt={turn > 0 ? 'right' : 'left'} />
          <Arrow from={velocity} to={sum} colour={tones.wish} label="push" />
          <Dot at={ORIGIN} colour={tones.velocity} />
          <VectorHandle label="Velocity" colour={tones.velocity} longest={340} {...control.velocity} />
          <VectorHandle label="Push" from={velocity} longest={180} {...control.push} />
        </TopView>
      </Experiment>
    </>
  );
}
