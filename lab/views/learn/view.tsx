import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { address, lastLinkTo, linkTo } from '../../shell/address.ts';
import { LinkProblems, oneOf, readLink } from '../../shell/link.tsx';
import { drills } from '../play/drills.ts';
import { type Lesson, LessonName } from './lesson.tsx';
import { adding } from './lessons/adding.tsx';
import { airBrake } from './lessons/air-brake.tsx';
import { airControl } from './lessons/air-control.tsx';
import { eightWays } from './lessons/eight-ways.tsx';
import { freePush } from './lessons/free-push.tsx';
import { hopLimit } from './lessons/hop-limit.tsx';
import { intro } from './lessons/intro.tsx';
import { keyScale } from './lessons/key-scale.tsx';
import { prestrafe } from './lessons/prestrafe.tsx';
import { projecting } from './lessons/projecting.tsx';
import { rule } from './lessons/rule.tsx';
import { snapping } from './lessons/snapping.tsx';
import { strafing } from './lessons/strafing.tsx';
import { finished, startOver } from './progress.ts';
import './learn.css';

const lessons: readonly Lesson[] = [
  intro,
  adding,
  projecting,
  eightWays,
  rule,
  strafing,
  keyScale,
  airBrake,
  prestrafe,
  hopLimit,
  snapping,
  airControl,
  freePush,
];

const linkOf = ({ name }: Lesson): string => linkTo('learn', { lesson: name });

export function View(): JSX.Element {
  const { values, problems } = readLink(address.value.params, { lesson: oneOf(lessons.map(({ name }) => name)) });
  const lesson = lessons.find(({ name }) => name === values.lesson) ?? lessons[0];
  const index = lessons.indexOf(lesson);
  const next = lessons.at(index + 1);
  const { game, drill, hud = 'beginner' } = lesson.practice;
  const row = useRef<HTMLElement>(null);
  useEffect(() => {
    row.current?.children[index].scrollIntoView({ block: 'end', inline: 'center' });
  }, [index]);

  return (
    <div class="learn">
      <nav ref={row} aria-label="Lessons">
        {lessons.map((one, at) => (
          <a key={one.name} href={linkOf(one)} aria-current={one === lesson ? 'page' : undefined}>
            {finished.value.includes(one.name) ? <i class="solved">✓</i> : <i>{at + 1}</i>}
            {one.short}
          </a>
        ))}
      </nav>
      <LinkProblems problems={problems} />
      <article key={lesson.name}>
        <h1>{lesson.title}</h1>
        <LessonName.Provider value={lesson.name}>
          <lesson.Body />
        </LessonName.Provider>
        <footer class="row">
          <a class="button primary" href={linkTo('play', { game: game.name, drill, hud })}>
            Drill: {drills[drill].title}
          </a>
          <a class="button" href={next ? linkOf(next) : lastLinkTo('compare')}>
            {next ? 'Next' : 'Compare'} →
          </a>
          {finished.value.length > 0 && (
            <button type="button" class="link" onClick={() => confirm('Mark every task as not done?') && startOver()}>
              Start over
            </button>
          )}
        </footer>
      </article>
    </div>
  );
}
