import { type PoolOptions, workerPool } from '../../../node/pool.ts';
import { count } from '../../../report/numbers.ts';
import { type FoundRoute, type NoRoute, type RouteOptions, solveRoute } from '../../../solver/route/index.ts';
import { formatPoint, type RouteProblem, stopName } from '../../../solver/route/problem.ts';
import { Exit, paint, warn } from '../../terminal.ts';
import { checkOutputs, noBoundRow, present, type Row, searchOptions } from './answer.ts';
import { type ProblemOptions, problemOf } from './route-problem.ts';

type Options = ProblemOptions & RouteOptions & PoolOptions;

export async function route(options: Options): Promise<void> {
  const { work, seconds, seed, threads, out, csv } = options;
  const inputs: string[] = [];
  const problem = await problemOf(options, inputs);
  await checkOutputs(options, inputs);

  const stop = new AbortController();
  const abort = (): void => stop.abort();
  process.on('SIGINT', abort);
  const budget = { work, seconds, seed, signal: stop.signal, executor: workerPool({ threads }) };
  const answer = await solveRoute(problem, { ...searchOptions(options), ...budget }).finally(() =>
    process.off('SIGINT', abort),
  );

  const { game } = problem;
  const title = `the route to ${formatPoint(problem.to ?? [])}`;
  const effort: Row = ['search', `${count(answer.work, 'tick')} simulated${answer.aborted ? ', then stopped' : ''}`];
  if (!answer.found) {
    const rows = [...missRows(answer, problem, options), effort];
    await present({ game, inputs, title, rows, json: { value: null, optimal: false, ...answer } }, options);
    process.exitCode = Exit.negative;
    return;
  }
  const { run, ...found } = answer;
  const time = (found.value * game.tickMsec) / 1000;
  const isThere = found.value === 0;
  if (isThere && (out ?? csv) !== undefined) warn('the start is at the target already, so there is no run to write');
  const report = { game, inputs, title, rows: [...foundRows(answer, time), effort], json: { ...found, seconds: time } };
  await present({ ...report, run: isThere ? undefined : run }, options);
}

function foundRows({ value, bound, optimal, covers }: FoundRoute, seconds: number): Row[] {
  const proof = optimal ? `, ${paint('green', 'proven optimal')}` : '';
  const best: Row = ['time', `${count(value, 'tick')}, ${seconds.toFixed(3)} s${proof}`];
  if (bound === null) return [best, noBoundRow(covers)];
  return [best, ['bound', `at least ${count(bound, 'tick')}`], ['covers', covers]];
}

function missRows({ nearest: { origin, passed, distance } }: NoRoute, { via }: RouteProblem, options: Options): Row[] {
  const triggers = options.triggers === false ? ', or jump pads and teleporters, which --no-triggers leaves out' : '';
  return [
    ['time', `${paint('red', 'not found')} within the budget; there may still be a way`],
    ['nearest', `${formatPoint(origin)}, ${count(Math.round(distance), 'unit')} from ${stopName(passed, via)}`],
    ['try', `more --work or --seconds, a waypoint with --via${triggers}`],
  ];
}
