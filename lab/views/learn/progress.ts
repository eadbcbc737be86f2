// The finished tasks. Each is a key of its own, so two tabs lose nothing of each other's.

import { signal } from '@preact/signals';
import { Database } from '../../shell/storage.ts';

const database = new Database('learn');

/** The names of the lessons whose tasks are done. */
export const finished = signal<readonly string[]>([]);

void database.keys().then((stored) => (finished.value = [...finished.value, ...stored]));

export function finish(lesson: string): void {
  finished.value = [...finished.value, lesson];
  void database.set(lesson, true, 'your finished tasks');
}

export async function startOver(): Promise<void> {
  await database.clear();
  location.reload();
}
