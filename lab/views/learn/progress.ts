// What Learn remembers: the finished tasks for good, and each lesson's controls until a reload.

import { signal } from '@preact/signals';
import { Database } from '../../shell/storage.ts';

const KEY = 'finished';
const database = new Database('learn');

/** The names of the lessons whose tasks are done. */
export const finished = signal<readonly string[]>([]);

const union = (a: readonly string[], b: readonly string[] = []): string[] => [...new Set([...a, ...b])];

void database.get<string[]>(KEY).then((stored) => {
  finished.value = union(finished.value, stored);
});

export function finish(lesson: string): void {
  finished.value = union(finished.value, [lesson]);
  void database.update<string[]>(KEY, 'your finished tasks', (stored) => union([lesson], stored));
}

export async function startOver(): Promise<void> {
  await database.clear();
  location.reload();
}

type Setters<Values> = { readonly [Name in keyof Values]: (value: Values[Name]) => void };

/** Makes a hook that gives the values of a lesson's controls, and a setter for each. They outlast the component. */
export function lessonControls<Values extends object>(initial: Values): () => [Values, Setters<Values>] {
  const values = signal(initial);
  const setters = Object.keys(initial).map((name) => [
    name,
    (value: unknown) => {
      values.value = { ...values.value, [name]: value };
    },
  ]);
  return () => [values.value, Object.fromEntries(setters)];
}
