// What outlasts a reload. Play's settings and records have a format of their own, in views/play/stored.ts.

import { signal } from '@preact/signals';
import { clear, createStore, del, get, keys, promisifyRequest, type UseStore } from 'idb-keyval';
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

/** What a view has open, as plain data and files. A reloaded tab gets its own back, and a new tab gets the newest. */
export class Saved<Value> {
  private readonly name: string;

  constructor(name: string) {
    this.name = name;
  }

  /** The key of this tab's value. It is undefined in a new tab. */
  private get ownKey(): string | undefined {
    return tabStorage.get(`saved-${this.name}`);
  }

  async load(): Promise<Value | undefined> {
    const key = this.ownKey ?? (await this.allKeys()).at(-1);
    return key ? openWork.get<Value>(key) : undefined;
  }

  /** `what` names it for the user, should storage refuse it. Even then, what was saved before is dropped. */
  save(value: Value, what: string): Promise<void> {
    return this.write(value, what, `${Math.random()}`);
  }

  async forget(): Promise<void> {
    if (hasOpenWork.value) await this.write(undefined, 'this change', CLOSED);
  }

  /** The oldest first. */
  private async allKeys(): Promise<string[]> {
    return (await openWork.keys()).filter((key) => key.startsWith(`${this.name} `));
  }

  private async write(value: Value | undefined, what: string, suffix: string): Promise<void> {
    const [before, key] = [this.ownKey, `${this.name} ${Date.now()} ${suffix}`];
    tabStorage.set(`saved-${this.name}`, key);
    hasOpenWork.value = true;
    await openWork.set(key, value, what);
    if (before && before !== key) await openWork.delete(before);
    for (const old of (await this.allKeys()).slice(0, -MOST_TABS)) await openWork.delete(old);
    await checkOpenWork();
  }
}

/** Deletes every `Saved` value of every tab, and starts the lab afresh. */
export async function forgetOpenWork(): Promise<void> {
  await openWork.clear();
  sessionStorage.clear();
  history.replaceState(null, '', location.hash.replace(/\?.*/, '') || '#');
  location.reload();
}
