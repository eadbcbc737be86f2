import { useMemo } from 'preact/hooks';
import { vq3 } from 'wishdir';
import { fixed } from 'wishdir/report';
import { runTrial, type Trial } from 'wishdir/strafe';
import { Dot, Graph, Line, type Point, type Span } from '../../../ui/figure.tsx';
import { CurveHandle } from '../handles.tsx';
import { Experiment, Live, lessonControls, unless } from '../lesson.tsx';
import { Label, tones } from '../top-view.tsx';

const SECONDS: Span = [0, 6];
const TIME_STEP = 0.1;
const GOAL = 2 * vq3.runSpeed;
/** A few steps of the handle. */
const CLOSE_SPEED = 30;

const pointAt = ({ track }: Trial, seconds: number) =>
  track.find((point) => point.seconds >= seconds) ?? track[track.length - 1];
const speedsOf = ({ track }: Trial): Point[] => track.map(({ seconds, speed }) => [seconds, speed]);

const useControls = lessonControls({ seconds: 1 });

export function Intro() {
  const [{ seconds }, control] = useControls();
  const [plain, strafed] = useMemo(
    () => ['forward', 'full-beat'].map((technique) => runTrial(vq3, technique, { seconds: SECONDS[1] })),
    [],
  );
  const [behind, ahead] = [pointAt(plain, seconds), pointAt(strafed, seconds)];
  return (
    <>
      <div class="prose">
        <p>
          <b>Strafe jumping</b> is a way to move faster than a game lets you run. In {vq3.title} you run at{' '}
          <Live>{vq3.runSpeed}</Live> map units a second. A perfect strafe jumper reaches{' '}
          <Live>{fixed(strafed.speed)}</Live> in {SECONDS[1]} seconds, with only the keys and the mouse.
        </p>
        <ol>
          <li>Run, jump, and jump again the moment that you land. Let go of jump in between.</li>
          <li>
            In the air, hold forward and one side key, say <kbd>W</kbd>+<kbd>D</kbd>. Moving sideways is called
            strafing.
          </li>
          <li>Turn the mouse slowly and smoothly towards that side.</li>
          <li>Change sides every jump or two, to keep your course.</li>
        </ol>
        <p>
          It works because the game's speed limit has a gap in it, which the next five lessons show. The later ones
          cover finer points, and other games that grew from Quake's code.
        </p>
        <p class="muted">
          Drag the rings, or reach them with Tab and use the arrow keys. Blue numbers come from the game's real physics.
        </p>
      </div>
      <Experiment
        task="Drag the ring along the curve. When is the strafe jumper twice as fast as a runner?"
        notYet={
          unless(ahead.speed >= GOAL, `twice a run is ${GOAL}, and this is ${fixed(ahead.speed)}. Look later.`) ??
          unless(ahead.speed <= GOAL + CLOSE_SPEED, `${fixed(ahead.speed)} is already past ${GOAL}. Look earlier.`)
        }
        takeaway="Jumping alone gains nothing. All the extra speed comes from a side key and a turn."
        readouts={[
          ['Time', fixed(seconds, 1), 's'],
          ['Jumping straight', fixed(behind.speed), 'units/s'],
          ['Strafe jumping', fixed(ahead.speed), 'units/s'],
        ]}
      >
        <Graph caption="Speed from a standing start, units/s" x={SECONDS} y={[0, 1.1 * strafed.speed]} xLabel="seconds">
          <Line points={speedsOf(plain)} colour={tones.velocity} dash="6 4" />
          <Label at={[SECONDS[1], plain.speed]} towards={180} colour={tones.velocity} text="jumping straight" />
          <Line points={speedsOf(strafed)} colour={tones.gain} width={3.5} />
          <Label at={[SECONDS[1], strafed.speed]} colour={tones.gain} text="strafe jumping" />
          <Dot at={[seconds, behind.speed]} colour={tones.velocity} />
          <CurveHandle
            label="Time"
            colour={tones.gain}
            y={ahead.speed}
            span={SECONDS}
            step={TIME_STEP}
            {...control.seconds}
          />
        </Graph>
      </Experiment>
    </>
  );
}
