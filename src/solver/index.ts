export type { Answer } from './answer.ts';
export type { Executor } from './crew.ts';
export type { Objective } from './route/goal.ts';
export { type FoundRoute, type NoRoute, type RouteAnswer, type RouteOptions, solveRoute } from './route/index.ts';
export type { RouteProblem } from './route/problem.ts';
export type { SearchOptions, SearchProgress } from './search.ts';
export { solveDistance, solveSpeed } from './straight/index.ts';
export type { StraightOptions } from './straight/problem.ts';
