// What outlasts a reload. Play's settings and records have a format of their own, in views/play/stored.ts.

import { signal } from '@preact/signals';
import { clear, createStore, del, get, keys, promisifyRequest, type UseStore } from 'idb-keyval';
import { complain } from './notices.tsx';

const tabTexts = new Map<string, string>();

/** A short text that belongs to this tab. Where the browser blocks storage it lasts until a reload. */
export function tabText(key: string): string | undefined {
  try {
    return tabTexts.get(key) ?? sessionStorage.getItem(`wishdir-${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function setTabText(key: string, text: string): void {
  tabTexts.set(key, text);
  // The user is told when something of theirs cannot be saved, by `Database`.
  void attempt(async () => sessionStorage.setItem(`wishdir-${key}`, text));
}

/** Values of any size, files included, in IndexedDB. Nothing throws: what cannot be read is absent. */
export class Database {
  private readonly store: UseStore;

  constructor(name: string) {
    this.store = createStore(`wishdir-${name}`, 'values');
  }

  get<Value>(key: string): Promise<Value | undefined> {
    return attempt(() => get<Value>(key, this.store));
  }

  /** If it fails, the user is told, by the name `what`. */
  async set(key: string, value: unknown, what: string): Promise<void> {
    try {
      await this.store('readwrite', (store) => {
        store.put(value, key);
        // Otherwise it would wait until the page is idle, and a reload before then would undo it.
        store.transaction.commit();
        return promisifyRequest(store.transaction);
      });
    } catch (error) {
      const cause = (error as Error | null)?.name === 'QuotaExceededError' ? 'is full' : 'is blocked';
      complain(`This browser's storage ${cause}, so a reload will lose ${what}.`);
    }
  }

  delete(key: string): Promise<void> {
    return attempt(() => del(key, this.store));
  }

  async keys(): Promise<string[]> {
    return (await attempt(() => keys<string>(this.store))) ?? [];
  }

  clear(): Promise<void> {
    return attempt(() => clear(this.store));
  }
}

async function attempt<Value>(work: () => Promise<Value>): Promise<Value | undefined> {
  try {
    return await work();
  } catch {
    return undefined;
  }
}

/** Older tabs' files are dropped, so that storage does not grow for ever. */
const MOST_TABS = 4;

/** Ends the key of an empty value, which keeps a new tab from reopening what the user last closed. */
const CLOSED = 'closed';

const openWork = new Database('open');
/** Whether there is anything for `forgetOpenWork` to clear. */
export const hasOpenWork = signal(false);

async function checkOpenWork(): Promise<void> {
  hasOpenWork.value = (await openWork.keys()).some((key) => !key.endsWith(CLOSED));
}
void checkOpenWork();

// What a view has open is saved under a name, as plain data and files.

/** The oldest first. */
const keysOf = async (name: string) => (await openWork.keys()).filter((key) => key.startsWith(`${name} `));

/** A reloaded tab gets its own back, and a new tab gets the newest. */
export async function loadWork<Value>(name: string): Promise<Value | undefined> {
  const key = tabText(`saved-${name}`) ?? (await keysOf(name)).at(-1);
  return key ? openWork.get<Value>(key) : undefined;
}

/**
 * `undefined` forgets it. `what` names it for the user, should storage refuse it. Even then, what was saved before is
 * dropped.
 */
export async function saveWork(name: string, value: unknown, what = 'this change'): Promise<void> {
  if (value === undefined && !hasOpenWork.value) return;
  const before = tabText(`saved-${name}`);
  const key = `${name} ${Date.now()} ${value === undefined ? CLOSED : Math.random()}`;
  setTabText(`saved-${name}`, key);
  hasOpenWork.value = true;
  await openWork.set(key, value, what);
  if (before && before !== key) await openWork.delete(before);
  for (const old of (await keysOf(name)).slice(0, -MOST_TABS)) await openWork.delete(old);
  await checkOpenWork();
}

/** Deletes the saved work of every tab, and starts the lab afresh. */
export async function forgetOpenWork(): Promise<void> {
  await openWork.clear();
  sessionStorage.clear();
  history.replaceState(null, '', location.hash.replace(/\?.*/, '') || '#');
  location.reload();
}
