import { useMemo, useState } from 'preact/hooks';
import { eliteForce, type Game, vq3 } from 'wishdir';
import { runTrial, wrapDegrees } from 'wishdir/strafe';
import { Check } from '../../../ui/controls.tsx';
import { Dot, Line, type Point } from '../../../ui/figure.tsx';
import { Arrow, Board, tones } from '../board.tsx';
import { Dial } from '../handles.tsx';
import { Choice, type Lesson, Live, type Progress, Stage } from '../lesson.tsx';
import { type Footing, KEYS, type KeyName, keyNames, oneTick } from '../measure.ts';
import { fixed, ORIGIN, polar, range, times } from '../vectors.ts';

const GAMES = [vq3, eliteForce];
const SECONDS = 3;
const KEY_SPACING = 360 / keyNames.length;

const wishspeed = (game: Game, name: KeyName, jump = false, footing?: Footing): number =>
  oneTick(game, ORIGIN, { ...KEYS[name], jump }, footing).wishspeed;

/** The wish in every direction, as a stick held to its edge would give it. */
function outline(game: Game, jump: boolean, footing: Footing): Point[] {
  return range(0, 360, 5).map((angle) => {
    const way = polar(angle, 1);
    const [forward, left] = times(way, 1 / Math.max(...way.map(Math.abs)));
    return polar(angle, oneTick(game, ORIGIN, { forward, right: -left, jump }, footing).wishspeed);
  });
}

function Body(progress: Progress) {
  const [angle, setAngle] = useState(-KEY_SPACING);
  const [pressed, setPressed] = useState(false);
  const [footing, setFooting] = useState<Footing>('air');
  const jump = pressed && footing === 'air';
  const held = keyNames.at(angle / KEY_SPACING) as KeyName;
  const [q3, ef] = useMemo(
    () =>
      GAMES.map((game) =>
        ['full-beat', 'half-beat', 'jump-held'].map((how) => fixed(runTrial(game, how, { seconds: SECONDS }).speed)),
      ),
    [],
  );
  const outlines = useMemo(
    () => GAMES.map((game) => [outline(game, false, footing), outline(game, jump, footing)]),
    [jump, footing],
  );
  return (
    <>
      <div class="prose">
        <p>
          Two keys make a longer arrow than one. {vq3.title} scales it back, so both wish for{' '}
          <Live>{fixed(wishspeed(vq3, 'D'))}</Live>. <b>Half-beat</b> (W+A, then D alone) is thus as good as{' '}
          <b>full-beat</b> (W+A, then W+D): <Live>{q3[1]}</Live> against <Live>{q3[0]}</Live> after {SECONDS} seconds.
        </p>
        <p>
          That scaling counts jump as one more key, though jump adds nothing to the arrow. Hold it, and the wish drops
          to <Live>{fixed(wishspeed(vq3, 'W+D', true))}</Live> and the run to <Live>{q3[2]}</Live>. Tap it as you land.
        </p>
        <p>
          {eliteForce.title}'s single-player game skips the scaling in the air. One key wishes for{' '}
          <Live>{fixed(wishspeed(eliteForce, 'D'))}</Live> and two for{' '}
          <Live>{fixed(wishspeed(eliteForce, 'W+D'))}</Live>, so half-beat trails, <Live>{ef[1]}</Live> to{' '}
          <Live>{ef[0]}</Live>. Holding jump is free: <Live>{ef[2]}</Live>. On the ground, both games scale the keys.
        </p>
      </div>
      <Stage
        {...progress}
        task={`Drag round the keys, with and without jump. Find the weakest wish in ${vq3.title}.`}
        met={wishspeed(vq3, held, jump, footing) <= wishspeed(vq3, 'D', true) + 1}
        moral={`One key with jump held is the worst. In ${eliteForce.title}, the square never changed.`}
        controls={
          <>
            <Choice<Footing> label="Where" options={['air', 'ground']} value={footing} onChange={setFooting} />
            {footing === 'air' && <Check label="Hold jump" value={pressed} onChange={setPressed} />}
          </>
        }
        readouts={[
          ['Keys', jump ? `${held}, jump` : held],
          ...GAMES.map(
            (game) => [`Wish in ${game.title}`, fixed(wishspeed(game, held, jump, footing)), 'units/s'] as const,
          ),
        ]}
      >
        {GAMES.map((game, index) => {
          const size = wishspeed(game, held, jump, footing);
          return (
            <Board
              key={game.name}
              caption={`${game.title}: wish speed by keys`}
              ahead={[-350, 350]}
              across={[-350, 350]}
            >
              <Line points={outlines[index][0]} colour={tones.faint} width={1.5} dash="4 6" />
              <Line points={outlines[index][1]} colour={tones.gain} fill />
              {keyNames.map((name, at) => (
                <Dot
                  key={name}
                  at={polar(at * KEY_SPACING, wishspeed(game, name, jump, footing))}
                  colour={tones.gain}
                />
              ))}
              <Arrow to={polar(angle, size)} colour={tones.wish} label={held} />
              <Dial
                label={`Keys in ${game.title}`}
                colour={tones.wish}
                value={angle}
                step={KEY_SPACING}
                radius={size}
                onChange={(to) => setAngle(wrapDegrees(to))}
              />
            </Board>
          );
        })}
      </Stage>
    </>
  );
}

export const keyScale: Lesson = {
  name: 'held-jump',
  short: 'Held jump',
  title: 'What keys and jump cost',
  practice: { game: vq3, drill: 'tap-jump' },
  Body,
};
