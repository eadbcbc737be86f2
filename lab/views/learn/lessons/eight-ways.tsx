import { vq3 } from 'wishdir';
import { fixed } from 'wishdir/report';
import { wrapDegrees } from 'wishdir/strafe';
import { Chips } from '../../../ui/controls.tsx';
import { Dot } from '../../../ui/figure.tsx';
import { AngleHandle, bearing } from '../handles.tsx';
import { Experiment, Live, lessonControls, unless } from '../lesson.tsx';
import { KEYS, type KeyName, keyNames, oneTick } from '../measure.ts';
import { Arrow, Label, TopView, tones, ViewCone } from '../top-view.tsx';
import { ORIGIN, polar } from '../vectors.ts';

const REACH = 540;
const TARGET = -97;
const ON_TARGET = 2;

const offset = (name: KeyName): string => fixed(Math.abs(oneTick(vq3, ORIGIN, KEYS[name]).wishAngle));

const useControls = lessonControls({ yaw: 15, held: 'W' as KeyName });

export function EightWays() {
  const [{ yaw, held }, control] = useControls();
  const pushes = keyNames.map((name) => ({ name, ...oneTick(vq3, ORIGIN, { ...KEYS[name], yaw }) }));
  const { wishAngle, wishspeed, step } = pushes[keyNames.indexOf(held)];
  const miss = wrapDegrees(TARGET - wishAngle);
  return (
    <>
      <div class="prose">
        <p>
          You never set your velocity. The mouse sets where you <b>look</b>, and with no key down you can spin round in
          mid-air and fly on just the same.
        </p>
        <p>
          The keys pick one of eight directions, counted from your view. <kbd>W</kbd> is straight along it, <kbd>W</kbd>
          +<kbd>D</kbd> is <Live>{offset('W+D')}°</Live> to its right, and <kbd>D</kbd> alone{' '}
          <Live>{offset('D')}°</Live>. The result is the <b>wish direction</b>, or wishdir: the way the game will push
          you.
        </p>
        <p>
          In {vq3.title} all eight pushes are equally strong, <Live>{fixed(step, 2)}</Live> units/s a tick in the air.
          So the keys aim coarsely, the mouse aims finely, and any keys can wish in any direction. In other games some
          keys push harder, as later lessons show.
        </p>
      </div>
      <Experiment
        task="Pick W+D, and turn the view until you wish straight at the target."
        notYet={
          unless(held === 'W+D', `you are holding ${held}. Pick W+D.`) ??
          unless(Math.abs(miss) <= ON_TARGET, `the target is ${bearing(miss)} of your wish.`)
        }
        takeaway="You look one way and push another. That lets a strafer see ahead while pushing to the side."
        controls={<Chips label="Keys held" options={keyNames} {...control.held} />}
        readouts={[
          ['View', bearing(yaw)],
          ['Wish direction', bearing(wishAngle)],
          ['Wish speed', fixed(wishspeed), 'units/s'],
          ['Push a tick', fixed(step, 2), 'units/s'],
        ]}
      >
        <TopView caption="From above: the eight wishes" ahead={[-0.95 * REACH, REACH]} across={[-REACH, REACH]}>
          <ViewCone yaw={yaw} reach={REACH} />
          <Dot at={polar(TARGET, REACH)} colour={tones.gain} radius={9} />
          <Label at={polar(TARGET, REACH)} towards={180} gap={12} colour={tones.gain} text="target" />
          {pushes.map((push) => (
            <Arrow
              key={push.name}
              to={polar(push.wishAngle, push.wishspeed)}
              colour={push.name === held ? tones.wish : tones.faint}
              width={push.name === held ? 5 : 2}
              label={push.name}
            />
          ))}
          <Dot at={ORIGIN} colour={tones.velocity} radius={7} />
          <Label at={polar(yaw, REACH)} towards={yaw + 90} gap={26} colour={tones.velocity} text="view" />
          <AngleHandle label="View" colour={tones.velocity} radius={REACH} {...control.yaw} />
        </TopView>
      </Experiment>
    </>
  );
}
