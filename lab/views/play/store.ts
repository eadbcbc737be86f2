import { signal } from '@preact/signals';
import {
  bestOf,
  nothingStored,
  type PersonalBest,
  parseStored,
  type RecordKey,
  type Settings,
  type Stored,
} from './stored.ts';

const KEY = 'wishdir-lab';
const MEANWHILE = 'New settings and records last until you close this tab; export them to keep them.';

interface Trouble {
  readonly message: string;
  /** The stored text, if the trouble is that it cannot be read. */
  readonly unread?: string;
}

/** Settings and records. They always work in memory, and reach storage only when nothing there would be lost. */
export class Store {
  readonly data = signal<Stored>(nothingStored());
  readonly trouble = signal<Trouble | undefined>(undefined);
  private readonly open: () => Storage;
  /** Changes that storage has not taken yet. */
  private unsaved: Partial<Settings> = {};

  /** Merely asking for `localStorage` throws where it is blocked, hence a function. */
  constructor(open: () => Storage) {
    this.open = open;
    this.data.value = this.read() ?? this.data.value;
  }

  get settings(): Settings {
    return this.data.value.settings;
  }

  bestAt({ game, course, layout }: RecordKey): PersonalBest | undefined {
    return this.data.value.records.find((at) => at.layout === layout && at.game === game && at.course === course);
  }

  /** Changes settings and adds records, of which only the best on each course is kept. */
  update(changes: Partial<Settings>, added: readonly PersonalBest[] = []): void {
    // Another tab, or a newer release, may have written since.
    const stored = this.read();
    const own = this.data.value;
    Object.assign(this.unsaved, changes);
    this.data.value = {
      ...own,
      settings: { ...(stored ?? own).settings, ...this.unsaved },
      records: bestOf([...(stored?.records ?? []), ...own.records, ...added]),
    };
    if (this.trouble.value === undefined && this.write(KEY, this.export())) this.unsaved = {};
  }

  export(): string {
    return JSON.stringify(this.data.value);
  }

  /** Takes a file's settings, and those of its records that are better. It throws, and takes nothing, on a bad file. */
  import(text: string): void {
    const { settings, records } = parseStored(text);
    this.update(settings, records);
  }

  /** Moves what cannot be read to a key of its own, so that saving can go on. */
  setAside(): void {
    const unread = this.trouble.value?.unread;
    if (unread === undefined || !this.write(`${KEY}-unread-${Date.now()}`, unread)) return;
    this.open().removeItem(KEY);
    this.update({});
  }

  private read(): Stored | undefined {
    let text: string | null = null;
    this.trouble.value = undefined;
    try {
      text = this.open().getItem(KEY);
      return text === null ? undefined : parseStored(text);
    } catch (error) {
      const cause = `What this browser has stored is left untouched, because ${(error as Error).message}.`;
      this.trouble.value =
        text === null
          ? { message: `This browser blocks the lab's storage. ${MEANWHILE}` }
          : { message: `${cause} ${MEANWHILE}`, unread: text };
      return undefined;
    }
  }

  private write(key: string, text: string): boolean {
    try {
      this.open().setItem(key, text);
      return true;
    } catch {
      const message = `This browser's storage is full or read-only. What it holds is safe. ${MEANWHILE}`;
      this.trouble.value = { ...this.trouble.value, message };
      return false;
    }
  }
}
