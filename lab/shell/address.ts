// The address holds the view and its state, as in `#/compare?games=vq3,cpm`, so that any static host serves every link.

import { signal } from '@preact/signals';

export const viewNames = ['play', 'learn', 'compare', 'analyse', 'solve'] as const;
export type ViewName = (typeof viewNames)[number];

export type Params = Readonly<Record<string, string | undefined>>;

interface Address {
  readonly view: ViewName;
  /** As typed or pasted by anyone, so a view must check them. */
  readonly params: Params;
}

function read(): Address {
  const [, name, query] = /^#?\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  const view = viewNames.find((known) => known === name) ?? viewNames[0];
  return { view, params: Object.fromEntries(new URLSearchParams(query)) };
}

export const address = signal(read());

addEventListener('hashchange', () => {
  address.value = read();
});

/** For an `href`. */
export function linkTo(view: ViewName, params: Params = {}): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => entry[1] !== undefined);
  const query = new URLSearchParams(given).toString().replaceAll('%2C', ',').replaceAll('%3A', ':');
  return `#/${view}${query && `?${query}`}`;
}

export function go(view: ViewName, params?: Params): void {
  location.hash = linkTo(view, params);
  address.value = read();
}

/** Browsers refuse an address that changes on every move of a slider. */
const SETTLE_MSEC = 150;
let settling: ReturnType<typeof setTimeout> | undefined;

/** Changes the state of the open view without adding to the history. `undefined` takes a parameter out. */
export function setParams(changes: Params): void {
  const { view, params } = address.value;
  address.value = { view, params: { ...params, ...changes } };
  clearTimeout(settling);
  settling = setTimeout(
    () => history.replaceState(null, '', linkTo(address.value.view, address.value.params)),
    SETTLE_MSEC,
  );
}
