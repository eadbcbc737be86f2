import type { ComponentType, JSX } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import { address, linkTo, type ViewName, viewNames } from './address.ts';
import { isDragging } from './files.ts';
import { Notices } from './notices.tsx';
import './shell.css';

/** Each view is a folder whose `view.tsx` exports `View`. It is fetched when first opened. */
const loaders = import.meta.glob<ComponentType>('../views/*/view.tsx', { import: 'View' });

const titleOf = (view: ViewName): string => view[0].toUpperCase() + view.slice(1);

export function App(): JSX.Element {
  const { view } = address.value;
  useEffect(() => {
    document.title = `${titleOf(view)} · wishdir lab`;
  }, [view]);
  return (
    <>
      <header class="top-bar">
        <a class="brand" href={linkTo('play')} aria-label="wishdir lab">
          <img src="icon.svg" alt="" width="28" height="28" />
          <span>
            wishdir <em>lab</em>
          </span>
        </a>
        <nav aria-label="Views">
          {viewNames.map((name) => (
            <a key={name} href={linkTo(name)} aria-current={name === view ? 'page' : undefined}>
              {titleOf(name)}
            </a>
          ))}
        </nav>
        <p>Strafe jumping in nine games, with their exact physics</p>
      </header>
      <main>
        <OpenView key={view} view={view} />
      </main>
      {isDragging.value && (
        <div class="drop-veil">Drop a map, a .cfg, a demo, a replay or a run. It stays in your browser.</div>
      )}
      <Notices />
    </>
  );
}

function OpenView({ view }: { view: ViewName }): JSX.Element {
  const [loaded, setLoaded] = useState<{ View?: ComponentType; failure?: Error }>({});
  const [crash] = useErrorBoundary();
  useEffect(() => {
    loaders[`../views/${view}/view.tsx`]().then(
      (View) => setLoaded({ View }),
      (failure) => setLoaded({ failure }),
    );
  }, [view]);

  const failure: Error | undefined = crash ?? loaded.failure;
  if (failure) {
    return (
      <div class="page">
        <p class="callout problem" role="alert">
          {titleOf(view)} stopped: {failure.message}. Reload the page to try again; your settings and records are kept.
        </p>
      </div>
    );
  }
  return loaded.View ? <loaded.View /> : <p class="page muted">Loading…</p>;
}
