// What outlasts a reload. Play's settings and records have a format of their own, in views/play/stored.ts.

import { signal } from '@preact/signals';
import { clear, createStore, del, get, keys, type UseStore, update } from 'idb-keyval';
import { complain } from './notices.tsx';

/** Short texts that belong to this tab. Where the browser blocks storage they last until a reload. */
class TabStorage {
  private readonly texts = new Map<string, string>();

  get(key: string): string | undefined {
    try {
      return this.texts.get(key) ?? sessionStorage.getItem(`wishdir-${key}`) ?? undefined;
    } catch {
      return undefined;
    }
  }

  set(key: string, text: string): void {
    this.texts.set(key, text);
    try {
      sessionStorage.setItem(`wishdir-${key}`, text);
    } catch {
      // The user is told when something of theirs cannot be saved, by `Database`.
    }
  }
}

export const tabStorage = new TabStorage();

/** Values of any size, files included, in IndexedDB. Nothing throws: what cannot be read is absent. */
export class Database {
  private readonly store: UseStore;

  constructor(name: string) {
    this.store = createStore(`wishdir-${name}`, 'values');
  }

  get<Value>(key: string): Promise<Value | undefined> {
    return attempt(() => get<Value>(key, this.store));
  }

  /** One transaction, so two tabs lose nothing of each other's. If it fails, the user is told, by the name `what`. */
  async update<Value>(key: string, what: string, change: (old: Value | undefined) => Value): Promise<boolean> {
    try {
      await update(key, change, this.store);
      return true;
    } catch (error) {
      const cause = (error as Error | null)?.name === 'QuotaExceededError' ? 'is full' : 'is blocked';
      complain(`This browser's storage ${cause}, so a reload will lose ${what}.`);
      return false;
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

const openWork = new Database('open');
const tab = tabStorage.get('tab') ?? `${Date.now()}-${Math.random()}`;
tabStorage.set('tab', tab);

/** Whether there is anything for `forgetOpenWork` to clear. */
export const hasOpenWork = signal(false);

async function checkOpenWork(): Promise<void> {
  hasOpenWork.value = (await openWork.keys()).length > 0;
}
void checkOpenWork();

/** The newest first. */
type ByTab<Value> = readonly { readonly tab: string; readonly value: Value | undefined }[];

/** What a view has open, as plain data and files. A reloaded tab gets its own back, and a new tab gets the newest. */
export class Saved<Value> {
  private readonly key: string;

  constructor(key: string) {
    this.key = key;
  }

  async load(): Promise<Value | undefined> {
    const all = (await openWork.get<ByTab<Value>>(this.key)) ?? [];
    return (all.find((entry) => entry.tab === tab) ?? all[0])?.value;
  }

  /** `what` names it for the user, should storage refuse it. */
  async save(value: Value, what: string): Promise<void> {
    // After a failure, a reload must not bring back what was open before.
    if (await this.write(value, what)) hasOpenWork.value = true;
    else await this.forget();
  }

  async forget(): Promise<void> {
    const all = (await openWork.get<ByTab<Value>>(this.key)) ?? [];
    const othersHaveSome = all.some((entry) => entry.tab !== tab && entry.value !== undefined);
    await (othersHaveSome ? this.write(undefined, 'this change') : openWork.delete(this.key));
    await checkOpenWork();
  }

  private write(value: Value | undefined, what: string): Promise<boolean> {
    return openWork.update<ByTab<Value>>(this.key, what, (all = []) =>
      [{ tab, value }, ...all.filter((entry) => entry.tab !== tab)].slice(0, MOST_TABS),
    );
  }
}

/** Deletes every `Saved` value of every tab, and starts the lab afresh. */
export async function forgetOpenWork(): Promise<void> {
  await openWork.clear();
  sessionStorage.clear();
  history.replaceState(null, '', location.hash.replace(/\?.*/, '') || '#');
  location.reload();
}
