import { vq3 } from 'wishdir';
import { fixed } from 'wishdir/report';
import { wrapDegrees } from 'wishdir/strafe';
import type { Point } from '../../../ui/figure.tsx';
import { AngleHandle, VectorHandle } from '../handles.tsx';
import { Experiment, Live, lessonControls, unless } from '../lesson.tsx';
import { Arrow, Label, Shadow, TopView, tones } from '../top-view.tsx';
import { angleOf, lengthOf, polar, projection } from '../vectors.ts';

const REACH = 600;
const FAST = 500;

const useControls = lessonControls({ velocity: [420, 0] as Point, angle: -32 });

export function Projecting() {
  const [{ velocity, angle }, control] = useControls();
  const speed = lengthOf(velocity);
  const shadow = projection(velocity, angle);
  const between = wrapDegrees(angle - angleOf(velocity));
  return (
    <>
      <div class="prose">
        <p>
          Say that the rocket launcher lies off to one side of your path. How fast are you closing on it? Less than your
          full speed, since only part of your motion goes its way.
        </p>
        <p>
          That part is the <b>projection</b>: the shadow that your velocity casts on the line towards it. You are moving
          at <Live>{fixed(speed)}</Live>, the line is <Live>{fixed(Math.abs(between))}°</Live> off, and so the shadow is{' '}
          <Live>{fixed(shadow)}</Live>.
        </p>
        <p>
          Straight ahead, the shadow is the whole speed. It shrinks slowly at first, vanishes at a right angle, and
          beyond that turns negative: you are moving away.
        </p>
        <p>Keep this picture in mind. The game's speed limit looks only at the shadow.</p>
      </div>
      <Experiment
        task={`Go faster than ${FAST}, but cast a shadow between 0 and ${vq3.runSpeed}.`}
        notYet={
          unless(speed > FAST, `your speed is ${fixed(speed)}. Drag the velocity past ${FAST}.`) ??
          unless(shadow < vq3.runSpeed, 'the shadow is too long. Swing the direction away from your path.') ??
          unless(shadow > 0, 'the shadow points backwards. Swing the direction back a little.')
        }
        takeaway="However fast you go, there is a direction along which you seem slow."
        readouts={[
          ['Speed', fixed(speed), 'units/s'],
          ['Angle between', `${fixed(Math.abs(between))}°`],
          ['Projection', fixed(shadow), 'units/s'],
        ]}
      >
        <TopView caption="From above" ahead={[-160, REACH]} across={[-REACH, REACH]}>
          <Shadow velocity={velocity} angle={angle} reach={REACH} />
          <Label
            at={polar(angle, shadow / 2)}
            towards={angle + (between > 0 ? 90 : -90)}
            gap={14}
            colour={tones.shadow}
            text="projection"
          />
          <Label at={polar(angle, REACH)} towards={angle} gap={22} colour={tones.wish} text="direction" />
          <Arrow to={velocity} colour={tones.velocity} label="velocity" labelAt={between > 0 ? 'right' : 'left'} />
          <VectorHandle label="Velocity" colour={tones.velocity} longest={550} {...control.velocity} />
          <AngleHandle label="Direction" radius={REACH} span={[-105, 105]} {...control.angle} />
        </TopView>
      </Experiment>
    </>
  );
}
