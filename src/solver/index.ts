export type { Answer } from './answer.ts';
export type { SearchOptions, SearchProgress } from './search.ts';
