// The address holds the view and its options, as in `#/solve?game=cpm`, so that any static host serves every link.

import { signal } from '@preact/signals';
import { dismissProblems } from './notices.tsx';
import { setTabText, tabText } from './storage.ts';

export const viewNames = ['play', 'learn', 'compare', 'analyse', 'solve'] as const;
export type ViewName = (typeof viewNames)[number];

export type Params = Readonly<Record<string, string | undefined>>;

interface Address {
  /** One of `viewNames`, unless the link is wrong. */
  readonly view: string;
  /** As typed or pasted by anyone, so a view reads them with `readLink`. */
  readonly params: Params;
}

/** Options are spelled as on the command line, so `maxTurn` and `Max-Turn` are both `max-turn`. */
const optionName = (typed: string): string => typed.replace(/([a-z])([A-Z])/g, '$1-$2').toLowerCase();

function read(): Address {
  const [, name, query] = /^#?\/?([^?]*?)\/?(?:\?(.*))?$/.exec(location.hash) ?? [];
  const params = new Map<string, string>();
  for (const [typed, value] of new URLSearchParams(query)) {
    const key = optionName(typed.trim());
    // An option that is given twice keeps both values, so that its reader refuses it.
    params.set(key, (params.get(key) ?? value) === value ? value : `${params.get(key)} and ${value}`);
  }
  return { view: name.toLowerCase() || viewNames[0], params: Object.fromEntries(params) };
}

/** For an `href`. */
export function linkTo(view: string, params: Params = {}): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => entry[1] !== undefined);
  const query = new URLSearchParams(given).toString().replaceAll('%2C', ',').replaceAll('%3A', ':');
  return `#/${view}${query && `?${query}`}`;
}

export const address = signal(read());

address.subscribe(({ view, params }) => setTabText(`link-${view}`, linkTo(view, params)));

addEventListener('hashchange', () => {
  dismissProblems();
  address.value = read();
});

/** The link to a view as the user left it. */
export const lastLinkTo = (view: ViewName): string => tabText(`link-${view}`) ?? linkTo(view);

/** Without `params`, the view opens as it was left. */
export function go(view: ViewName, params?: Params): void {
  history.pushState(null, '', params ? linkTo(view, params) : lastLinkTo(view));
  address.value = read();
}

/** Browsers refuse an address that changes on every move of a slider. */
const SETTLE_MSEC = 150;
let settling: ReturnType<typeof setTimeout> | undefined;
let changedAt = -SETTLE_MSEC;

/** Changes the options of the open view without adding to the history. */
export function replaceParams(params: Params): void {
  address.value = { view: address.value.view, params };
  const write = (): void => history.replaceState(null, '', linkTo(address.value.view, address.value.params));
  clearTimeout(settling);
  if (performance.now() - changedAt > SETTLE_MSEC) write();
  else settling = setTimeout(write, SETTLE_MSEC);
  changedAt = performance.now();
}
