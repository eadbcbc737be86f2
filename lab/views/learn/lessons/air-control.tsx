import { cpm, type Game, vq3, xonotic } from 'wishdir';
import { fixed } from 'wishdir/report';
import type { Keys } from 'wishdir/strafe';
import { Chips } from '../../../ui/controls.tsx';
import { Dot, Line, type Point } from '../../../ui/figure.tsx';
import { AngleHandle, bearing } from '../handles.tsx';
import { Experiment, Live, lessonControls, unless } from '../lesson.tsx';
import { flat, jumpTicks, KEYS, oneTick, testPlayer } from '../measure.ts';
import { Arc, Arrow, Label, TopView, tones, ViewCone } from '../top-view.tsx';
import { angleOf, lengthOf, ORIGIN, plus, polar, range, times } from '../vectors.ts';

const VELOCITY: Point = [500, 0];
const REACH = 460;
const CORNER = 90;
/** How long a velocity is drawn, in seconds of travel. */
const AHEAD = 0.1;
const GAMES = [
  { game: vq3, name: vq3.title, colour: tones.velocity },
  { game: xonotic, name: xonotic.title, colour: tones.loss, dash: '7 4' },
  { game: cpm, name: 'CPM', colour: tones.gain },
];
const HOLDS = ['W', 'D', 'W+D'] as const;

/** As long in the air as a jump, with the view sweeping evenly from straight ahead to `yaw`. */
function fly(game: Game, keys: Keys, yaw: number): { path: Point[]; velocity: Point } {
  const { player, run } = testPlayer(game, VELOCITY);
  const ticks = jumpTicks(game);
  const path = range(1, ticks).map((tick) => {
    run({ ...keys, yaw: (yaw * tick) / ticks });
    return flat(player.origin);
  });
  return { path: [ORIGIN, ...path], velocity: flat(player.velocity) };
}

const useControls = lessonControls({ yaw: -70, held: 'W' as (typeof HOLDS)[number] });

export function AirControl() {
  const [{ yaw, held }, control] = useControls();
  const flights = GAMES.map((one) => ({ ...one, ...fly(one.game, KEYS[held], yaw) }));
  const { velocity } = flights[GAMES.length - 1];
  // The sharper turn is labelled on its inside.
  const inner = flights.reduce((a, b) => (angleOf(b.velocity) < angleOf(a.velocity) ? b : a)).name;
  const [side, diagonal] = [oneTick(cpm, VELOCITY, KEYS.D), oneTick(cpm, VELOCITY, KEYS['W+D'])];
  const steered = (game: Game): string => fixed(angleOf(fly(game, KEYS.W, CORNER).velocity));
  return (
    <>
      <div class="prose">
        <p>
          {cpm.title} (CPM), a Quake 3 mod that racers play, runs at <Live>{cpm.runSpeed}</Live> like {vq3.title}, and
          with <kbd>W</kbd>+<kbd>D</kbd> it gains in the same way. But each single key has an air rule of its own.
        </p>
        <p>
          <kbd>W</kbd> alone has <b>air control</b>: it bends your velocity towards your view, at no cost. Sweep the
          mouse through a right angle in one jump, and your path turns <Live>{steered(cpm)}°</Live>, against{' '}
          <Live>{steered(vq3)}°</Live> in {vq3.title}.
        </p>
        <p>
          <kbd>D</kbd> alone wishes for just <Live>{fixed(side.wishspeed)}</Live>, but pushes by{' '}
          <Live>{fixed(side.step, 1)}</Live> a tick instead of <Live>{fixed(diagonal.step, 2)}</Live>. It gains less,
          and whips you round corners. {xonotic.title} has both tricks, with a side wish of{' '}
          <Live>{fixed(oneTick(xonotic, VELOCITY, KEYS.D).wishspeed)}</Live>.
        </p>
      </div>
      <Experiment
        task="Pick keys, and drag how far you turn in one jump. Take a right angle in CPM without losing speed."
        notYet={
          unless(
            angleOf(velocity) <= -CORNER,
            `CPM turns only ${Math.floor(Math.abs(angleOf(velocity)))}°. ${held === 'W+D' ? 'Try one key.' : 'Turn further, or try another key.'}`,
          ) ??
          unless(lengthOf(velocity) >= lengthOf(VELOCITY), 'CPM makes the corner, but loses speed. Try another key.')
        }
        takeaway="In CPM you strafe with two keys on the straights, and corner with one."
        controls={<Chips label="Keys held" options={HOLDS} {...control.held} />}
        readouts={flights.map((one) => [
          `${one.name} ends up`,
          bearing(angleOf(one.velocity)),
          `at ${fixed(lengthOf(one.velocity))}`,
        ])}
      >
        <TopView
          caption={`One jump from above, starting at ${VELOCITY[0]} units/s`}
          ahead={[-110, REACH]}
          across={[-60, REACH]}
        >
          <ViewCone yaw={yaw} reach={REACH} />
          <Arc from={0} to={yaw} radius={REACH} colour={tones.wish} dash="4 5" />
          {flights.map(({ name, colour, dash, path, velocity: last }) => {
            const end = path[path.length - 1];
            const tip = plus(end, times(last, AHEAD));
            return (
              <g key={name}>
                <Line points={path} colour={colour} dash={dash} width={3.5} />
                <Arrow from={end} to={tip} colour={colour} width={3.5} />
                <Label
                  at={tip}
                  towards={name === vq3.title ? 45 : name === inner ? -140 : -45}
                  colour={colour}
                  text={name}
                />
              </g>
            );
          })}
          <Dot at={ORIGIN} colour={tones.velocity} />
          <Label at={polar(yaw, REACH)} towards={180} gap={22} colour={tones.wish} text="view on landing" />
          <AngleHandle label="View on landing" radius={REACH} span={[-105, 0]} {...control.yaw} />
        </TopView>
      </Experiment>
    </>
  );
}
