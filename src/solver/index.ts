export type { Answer } from './answer.ts';
export type { Executor } from './crew.ts';
export type { SearchOptions, SearchProgress } from './search.ts';
