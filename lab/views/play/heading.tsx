import type { JSX } from 'preact';
import { percent } from 'wishdir/report';
import { linkTo } from '../../shell/address.ts';
import { Stat } from '../../ui/controls.tsx';
import type { Attempt } from './attempt.ts';
import { drills } from './drills.ts';
import { choices } from './state.ts';
import { traitsOf } from './traits.ts';

/** The top of the menu: the drill if there is one, or else how the last run went, or else what this is. */
export function Heading({ played }: { played: Attempt | undefined }): JSX.Element {
  const { game, drill } = choices();
  if (drill !== undefined) {
    const { title, how, goal } = drills[drill];
    const text = goal(traitsOf(game))?.text;
    return (
      <header>
        <h1>{title}</h1>
        <p class="muted">
          <strong>{text ?? `${game.title} does not allow this drill`}.</strong> {text ? how : 'Choose another game.'}
        </p>
      </header>
    );
  }
  if (played === undefined) {
    return (
      <header>
        <h1>Practise strafe jumping</h1>
        <p class="muted">
          Hop, hold a side key and turn the mouse the same way, and you outrun the game's top speed. New to it?{' '}
          <a href={linkTo('learn')}>Start with Learn</a>.
        </p>
      </header>
    );
  }
  const { topSpeed, efficiency, jumps } = played.analysis;
  return (
    <header>
      <h1>Paused</h1>
      <div class="play-stats">
        <Stat label="Top speed" value={topSpeed.toFixed(0)} unit="units/s" />
        <Stat label="Efficiency" value={percent(efficiency)} />
        <Stat label="Jumps" value={`${jumps.length}`} />
      </div>
    </header>
  );
}
