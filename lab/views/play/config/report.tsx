import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { games } from 'wishdir';
import { Button } from '../../../ui/controls.tsx';
import { keyName, keysFor, uses, useTitles } from '../bindings.ts';
import { choices, choose, lastConfig, movement, setLastConfig, setMovement } from '../state.ts';

/** As in "g_speed 400, g_gravity 600". */
export const changesText = (changes: Readonly<Record<string, number>>): string =>
  Object.entries(changes)
    .map(([name, value]) => `${name} ${value}`)
    .join(', ');

function List({ title, items }: { title: string; items: readonly string[] }): JSX.Element {
  return (
    <>
      <h3>{title}</h3>
      <ul aria-label={title}>
        {(items.length > 0 ? items : ['nothing']).map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    </>
  );
}

/** What the last config gave and what it did not. It stays until it is closed. */
export function ConfigReport(): JSX.Element | null {
  const config = lastConfig.value;
  const section = useRef<HTMLElement>(null);
  // A new report may land below the fold. One that was there when the menu opened leaves Play in view.
  const first = useRef(config);
  useEffect(() => {
    if (config !== first.current) section.current?.scrollIntoView({ block: 'nearest' });
  }, [config]);
  if (config === undefined) return null;
  const { files, taken, notTaken, keysTaken } = config;
  const keys = uses
    .filter((use) => keysFor(keysTaken, use).length > 0)
    .map((use) => `${useTitles[use]}: ${keysFor(keysTaken, use).map(keyName).join(', ')}`);
  const lines = [taken.join(', '), changesText(config.movement ?? {}), keys.join(' · ')].filter(Boolean);
  const offered = config.game !== undefined && config.game !== choices().game.name ? games[config.game] : undefined;
  const switchTo = (name: string): void => {
    const { game } = choices();
    if (movement.value?.game === game.name && game.family === games[name].family) {
      setMovement({ ...movement.value, game: name });
    }
    choose({ game: name });
  };
  return (
    <section ref={section} class="config-report callout" aria-label="Your config">
      <div class="inline">
        <h2>{files.join(', then ') || 'Your config'}</h2>
        <Button class="link" onClick={() => setLastConfig(undefined)}>
          Close
        </Button>
      </div>
      {offered && (
        <Button onClick={() => switchTo(offered.name)}>
          Switch to {offered.title} ({offered.name.toUpperCase()})
        </Button>
      )}
      <List title="Taken" items={lines} />
      <List title="Not taken" items={[...notTaken, 'all other lines, which are neither used nor stored']} />
    </section>
  );
}
