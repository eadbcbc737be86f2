// What bare `wishdir` shows.

import { print } from '../terminal.ts';
import { compare } from './compare.ts';

const NEXT = `
Go on with one of these. In a clone, type "npm start --" for "wishdir".
  wishdir angles --game cpm             where to look, and what it gains
  wishdir compare --plot compare.svg    this table as a picture
  wishdir simulate RUN --world course   replay a run file on the built-in course
  wishdir --help                        every command`;

export async function tour(): Promise<void> {
  await compare({});
  print(NEXT);
}
