import { useState } from 'preact/hooks';
import { vq3 } from 'wishdir';
import { fixed } from 'wishdir/report';
import { Dot } from '../../../ui/figure.tsx';
import { AngleHandle, bearing } from '../handles.tsx';
import { Choice, Experiment, type Lesson, Live } from '../lesson.tsx';
import { KEYS, type KeyName, keyNames, oneTick } from '../measure.ts';
import { Arrow, Label, TopView, tones, ViewCone } from '../top-view.tsx';
import { ORIGIN, polar } from '../vectors.ts';

const REACH = 540;
const TARGET = -97;
const ON_TARGET = 2;

const offset = (name: KeyName): string => fixed(Math.abs(oneTick(vq3, ORIGIN, KEYS[name]).wishAngle));

function Body() {
  const [yaw, setYaw] = useState(15);
  const [held, setHeld] = useState<KeyName>('W');
  const pushes = keyNames.map((name) => ({ name, ...oneTick(vq3, ORIGIN, { ...KEYS[name], yaw }) }));
  const { wishAngle, wishspeed, step } = pushes[keyNames.indexOf(held)];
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
          So the keys aim coarsely, the mouse aims finely, and any keys can wish in any direction. Other games play
          favourites, as later lessons show.
        </p>
      </div>
      <Experiment
        task="Pick W+D below, and turn the view until you wish straight at the target."
        met={held === 'W+D' && Math.abs(wishAngle - TARGET) <= ON_TARGET}
        takeaway="You look one way and push another. That lets a strafer see ahead while pushing to the side."
        controls={<Choice label="Keys held" options={keyNames} value={held} onChange={setHeld} />}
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
          <AngleHandle label="View" colour={tones.velocity} value={yaw} radius={REACH} onChange={setYaw} />
        </TopView>
      </Experiment>
    </>
  );
}

export const eightWays: Lesson = {
  name: 'keys',
  short: 'Keys',
  title: 'Eight ways to wish',
  practice: { game: vq3, drill: 'side-key' },
  Body,
};
