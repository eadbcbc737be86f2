import { useMemo } from 'preact/hooks';
import { simplekz } from 'wishdir';
import { fixed, signed } from 'wishdir/report';
import { Chips, keysOf } from '../../../ui/controls.tsx';
import { Dot, Graph, Line, type Point } from '../../../ui/figure.tsx';
import { AngleHandle } from '../handles.tsx';
import { bonusAt, ENDINGS, type Ending, FASTEST_TURN, KZ_TICKS_A_SECOND, prestrafeRun } from '../kz.ts';
import { Experiment, Live, lessonControls, unless } from '../lesson.tsx';
import { Arc, Label, TopView, tones, ViewCone } from '../top-view.tsx';
import { polar, range } from '../vectors.ts';

const REACH = 380;
const CLOSE_RATE = 4;
/** Sums of float32 fall this far short of the cap. */
const SLACK = 0.01;

function measure() {
  const cap = bonusAt(FASTEST_TURN);
  const fullRate = range(1, FASTEST_TURN).find((rate) => bonusAt(rate) > cap - SLACK) as number;
  const { bonus } = prestrafeRun(fullRate, 'jump');
  const changes = bonus.slice(1).map((after, tick) => after - bonus[tick]);
  const stopped = prestrafeRun(fullRate, 'stop turning').bonus.slice(KZ_TICKS_A_SECOND);
  return {
    cap,
    fullRate,
    reward: Math.max(...changes),
    drain: -Math.min(...changes),
    fadeSeconds: stopped.indexOf(0) / KZ_TICKS_A_SECOND,
  };
}

const useControls = lessonControls({ rate: 25, ending: 'keep turning' as Ending });

export function Prestrafe() {
  const [{ rate, ending }, control] = useControls();
  const { cap, fullRate, reward, drain, fadeSeconds } = useMemo(measure, []);
  const { path, bonus } = prestrafeRun(rate, ending);
  const curve = bonus.map((value, tick): Point => [tick / KZ_TICKS_A_SECOND, value]);
  const earned = bonus[KZ_TICKS_A_SECOND];
  const { title, runSpeed } = simplekz;
  return (
    <>
      <div class="prose">
        <p>
          <b>KZ</b> is a community mode of Counter-Strike (CS:GO) in which players climb and jump against the clock. Its
          servers offer several sets of movement rules, and <b>{title}</b> is one of them.
        </p>
        <p>
          CS:GO holds a runner to <Live>{runSpeed}</Live>. {title} adds a <b>bonus</b> for turning the mouse while you
          run, and taking it into a jump is <b>prestrafing</b>.
        </p>
        <p>
          Each tick earns up to <Live>{fixed(reward, 2)}</Live>, to a cap of <Live>{fixed(cap, 2)}</Live>: a top speed
          of <Live>{fixed(runSpeed + cap, 2)}</Live>. Both shrink in step with a slower turn or a slower run. A steady{' '}
          <Live>{fullRate}°</Live> a second earns it all, half of what the mode's own guide asks for. Faster adds
          nothing.
        </p>
        <p>
          Stop turning, and the bonus fades in <Live>{fixed(fadeSeconds, 2)} s</Live>. Turn back, and it is gone at
          once. In the air it drains by <Live>{fixed(drain, 4)}</Live> a tick, which empties it in{' '}
          <Live>{Math.ceil(cap / drain)}</Live> ticks, about one flat jump. Some survives a short fall. A{' '}
          <b>weird jump</b> uses that: run off a ledge without jumping, and jump as you land.
        </p>
      </div>
      <Experiment
        task="Drag to set how far you turn in a second. Find the slowest turn that earns the full bonus."
        notYet={
          unless(rate >= fullRate, `this earns ${fixed(earned, 2)} of ${fixed(cap, 2)}. Turn faster.`) ??
          unless(rate <= fullRate + CLOSE_RATE, 'this earns it all, but so does a slower turn.')
        }
        takeaway="A gentle, steady curve is enough. Now see what each way of ending it does to the bonus."
        controls={<Chips label="After a second" options={keysOf(ENDINGS)} {...control.ending} />}
        readouts={[
          ['Turn', `${rate}°`, 'a second'],
          ['Bonus at 1 s', signed(earned, 2), 'units/s'],
          ['Top speed at 1 s', fixed(runSpeed + earned, 2), 'units/s'],
        ]}
      >
        <TopView caption="Your path from above" ahead={[-130, 500]} across={[-40, 400]}>
          <ViewCone yaw={-rate} reach={REACH} />
          <Arc from={0} to={-rate} radius={REACH} colour={tones.wish} dash="4 5" />
          <Line points={path} colour={tones.gain} width={4} />
          <Dot at={path[0]} colour={tones.velocity} />
          <Dot at={path[KZ_TICKS_A_SECOND]} colour={tones.velocity} />
          <Label at={path[KZ_TICKS_A_SECOND]} towards={90 - rate} colour={tones.velocity} text="1 s" />
          <Label at={polar(-rate, REACH)} towards={-rate - 60} gap={24} colour={tones.wish} text="view at 1 s" />
          <AngleHandle
            label="Turn in a second"
            value={-rate}
            radius={REACH}
            span={[-FASTEST_TURN, 0]}
            onChange={(angle) => control.rate.onChange(-angle)}
          />
        </TopView>
        <Graph caption="Bonus speed, units/s" x={[0, 2]} y={[0, 1.15 * cap]} xLabel="seconds">
          <Line points={[0, 2].map((seconds) => [seconds, cap])} colour={tones.faint} width={1.5} dash="4 6" />
          <Label at={[0.2, cap]} colour={tones.faint} text="cap" />
          <Line points={curve} colour={tones.gain} width={3.5} />
          <Dot at={curve[KZ_TICKS_A_SECOND]} colour={tones.velocity} />
        </Graph>
      </Experiment>
    </>
  );
}
