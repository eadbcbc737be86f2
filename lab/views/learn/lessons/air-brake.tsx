import { useMemo } from 'preact/hooks';
import { eliteForce, type Game, vq3 } from 'wishdir';
import { fixed, signed } from 'wishdir/report';
import { Chips, keysOf } from '../../../ui/controls.tsx';
import { Line, type Point } from '../../../ui/figure.tsx';
import { AngleHandle, bearing } from '../handles.tsx';
import { Experiment, Live, lessonControls, unless } from '../lesson.tsx';
import { KEYS, oneTick, testPlayer, wishing } from '../measure.ts';
import { Arc, Arrow, Label, TopView, tones } from '../top-view.tsx';
import { ORIGIN, polar, range } from '../vectors.ts';

const VELOCITY: Point = [eliteForce.runSpeed, 0];
const CLOSE_ANGLE = 3;
const HOLDS = { 'one key': KEYS.S, 'two keys': KEYS['S+D'] };
type Hold = keyof typeof HOLDS;

const pushAt = (hold: Hold, angle: number) => oneTick(eliteForce, VELOCITY, wishing(HOLDS[hold], angle));

function halfOutline(hold: Hold, middle: number): Point[] {
  return [ORIGIN, ...range(middle - 89.5, middle + 89.5).map((at) => polar(at, pushAt(hold, at).wishspeed)), ORIGIN];
}

function stopMsec(game: Game, hold: Hold): number {
  const { player, run } = testPlayer(game, VELOCITY);
  while (player.velocity[0] > 0) run(wishing(HOLDS[hold], 180));
  return player.ticks * game.tickMsec;
}

const useControls = lessonControls({ angle: -60, hold: 'one key' as Hold });

export function AirBrake() {
  const [{ angle, hold }, control] = useControls();
  const [front, back] = useMemo(() => [halfOutline(hold, 0), halfOutline(hold, 180)], [hold]);
  const { wishspeed, step, exactGain } = pushAt(hold, angle);
  const [plain, braking] = [pushAt(hold, 0).wishspeed, pushAt(hold, 180).wishspeed];
  return (
    <>
      <div class="prose">
        <p>
          Where {vq3.title} scales the keys, {eliteForce.title} has a rule of its own. Whenever the shadow of your
          velocity is negative, so that you wish against your motion, the wish speed is multiplied by{' '}
          <Live>{fixed(braking / plain, 2)}</Live>.
        </p>
        <p>
          With {hold}, <Live>{fixed(plain)}</Live> becomes <Live>{fixed(braking)}</Live>, and the push grows with it.
          From <Live>{VELOCITY[0]}</Live> units/s you can stop in mid-air in{' '}
          <Live>{stopMsec(eliteForce, hold)} ms</Live>, where {vq3.title} takes <Live>{stopMsec(vq3, hold)} ms</Live>.
        </p>
        <p>
          That helps you land on a ledge. It also means that a strafe which swings past the right angle is punished
          harder.
        </p>
      </div>
      <Experiment
        task="Swing the wish behind you, and find the hardest brake there is."
        notYet={
          unless(Math.abs(angle) > 90, 'the wish is not behind you, so the brake is off.') ??
          unless(Math.abs(angle) >= 180 - CLOSE_ANGLE, 'part of the push goes sideways, and only turns you.') ??
          unless(hold === 'two keys', 'two keys push harder than one.')
        }
        takeaway="Two keys, straight against your motion: the brake and the diagonal multiply."
        controls={<Chips label="Holding" options={keysOf(HOLDS)} {...control.hold} />}
        readouts={[
          ['Wish direction', bearing(angle)],
          ['Wish speed', fixed(wishspeed), 'units/s'],
          ['Largest push', fixed(step, 2), 'units/s'],
          ['Gain, unrounded', signed(exactGain, 2), 'units/s'],
        ]}
      >
        <TopView caption={`${eliteForce.title}: wish speed in each direction`} ahead={[-235, 240]} across={[-245, 245]}>
          <Arc radius={plain} colour={tones.faint} dash="4 6" />
          <Line points={front} colour={tones.gain} fill />
          <Line points={back} colour={tones.loss} fill />
          <Label at={polar(135, braking)} towards={135} colour={tones.loss} text="air brake" />
          <Arrow to={VELOCITY} colour={tones.velocity} />
          <Label at={VELOCITY} towards={115} gap={12} colour={tones.velocity} text="velocity" />
          <Arrow to={polar(angle, wishspeed)} colour={tones.wish} label="wish" />
          <AngleHandle label="Wish direction" radius={wishspeed} {...control.angle} />
        </TopView>
      </Experiment>
    </>
  );
}
