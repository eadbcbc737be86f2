import { Random } from '../../math/random.ts';
import type { Command } from '../../movement/command.ts';
import { type Executor, Scheduler } from '../scheduler.ts';
import type { Search, SearchProgress } from '../search.ts';
import type { Route } from './beam.ts';
import { type Guide, makeGuide } from './guide.ts';
import { Runner } from './runner.ts';
import { isNearer, type Place, Survey } from './survey.ts';
import { type Job, type Params, type Result, type Setting, task } from './task.ts';

/** A place takes up to 3 kB with its links. Counting it twice leaves half of the memory cap to threads. */
const PLACE_BYTES = 2 * 3072;
const ADVICE = 'lead it with waypoints';
/** About what scouting one place costs, in seconds of play. */
const ERRAND_SECONDS = 12;
const MOST_ERRANDS = 24;
const DEEPEST_LINE = 64;
/** A wider survey scouts this many places, or this many times what the first did. */
const WIDER_PLACES = 2500;
const WIDER_TIMES = 1.5;
/** The work of a pass for each tick of the route: the first, and the most. */
const NARROWEST = 150;
const WIDEST = 3000;
const FIRST_PASSES = 4;
/** A search without a budget ends after this many passes in a row that found nothing faster. */
const PATIENCE = 16;

interface Budget {
  readonly work: number;
  readonly seconds: number;
  /** Whether to end early once passes stop paying. */
  readonly settles: boolean;
  /** No route has fewer ticks. */
  readonly bound: number;
}

/** The course of one search: survey until a way is found, then improve on it in ever wider passes. */
export class Hunt {
  /** The place that came nearest to the goal. */
  nearest!: Place;
  work = 0;
  /** What the jobs under way may still take. */
  private promised = 0;
  private best: Route | undefined;
  private passes = 0;
  private barren = 0;
  private readonly setting: Setting;
  private readonly budget: Budget;
  private readonly search: Search;
  private readonly scheduler: Scheduler<Params, Job, Result>;
  private readonly runner: Runner;
  private readonly random: Random;

  constructor(setting: Setting, budget: Budget, seed: number, search: Search, executor?: Executor) {
    this.setting = setting;
    this.budget = budget;
    this.search = search;
    this.scheduler = new Scheduler(
      task,
      { games: [setting.game], worlds: [setting.world], params: setting.params },
      search,
      executor,
    );
    this.scheduler.deadline = Date.now() + 1000 * budget.seconds;
    this.runner = new Runner(setting.game, setting.world, setting.params.goal);
    this.random = new Random(seed);
  }

  /** `known` is a route to improve on. */
  async run(known?: readonly Command[]): Promise<readonly Command[] | undefined> {
    this.best = known && { commands: known, habits: [] };
    try {
      let survey = this.newSurvey();
      let thorough = false;
      if (known !== undefined) survey.addRoute(known);
      while (this.best === undefined) {
        await this.scout(survey, thorough, () => survey.finish === undefined);
        if (this.best !== undefined) break;
        if (this.isSpent) return undefined;
        // Other moves, from other spots in each cell, may get where these did not.
        this.search.release(survey.places.size * PLACE_BYTES);
        survey = this.newSurvey();
        thorough = true;
      }
      await this.improve(survey, FIRST_PASSES);
      await this.widen(survey, thorough);
      await this.improve(survey, Number.POSITIVE_INFINITY);
      return this.best.commands;
    } finally {
      await this.scheduler.close();
    }
  }

  private get isSpent(): boolean {
    const isProven = this.best !== undefined && this.best.commands.length === this.budget.bound;
    return isProven || this.scheduler.stopped || this.work + this.promised >= this.budget.work;
  }

  private newSurvey(): Survey {
    this.search.claim(PLACE_BYTES, ADVICE);
    return new Survey(this.setting, this.runner);
  }

  /** Looks for shorter ways, with at most a third of the work and half of the memory that are left. */
  private async widen(survey: Survey, thorough: boolean): Promise<void> {
    const places = survey.scouted + Math.max(WIDER_PLACES, WIDER_TIMES * survey.scouted);
    const work = this.work + (this.budget.work - this.work) / 3;
    const memory = this.search.memoryLeft / 2;
    const hasRoom = (): boolean => survey.scouted < places && this.work < work && this.search.memoryLeft > memory;
    await this.scout(survey, thorough, () => survey.finish === undefined && hasRoom());
    if (survey.finish === undefined || survey.isDirect) return;
    survey.widen();
    await this.scout(survey, thorough, hasRoom);
  }

  private async scout(survey: Survey, thorough: boolean, goesOn: () => boolean): Promise<void> {
    const errandWork = (1000 * ERRAND_SECONDS) / this.setting.game.tickMsec;
    const asked: Place[][] = [];
    await this.scheduler.work({
      // Many places at once would make a short search wander.
      depth: () => Math.min(DEEPEST_LINE, 1 + (survey.scouted >> 7)),
      next: () => {
        const batch = [];
        while (batch.length < Math.min(MOST_ERRANDS, 1 + (survey.scouted >> 4)) && !this.isSpent && goesOn()) {
          const entry = survey.next(this.random);
          if (entry === undefined) break;
          batch.push(entry);
          this.promised += errandWork;
        }
        if (batch.length === 0) return undefined;
        asked.push(batch.map(({ place }) => place));
        return { errands: batch.map(({ errand }) => errand), thorough };
      },
      take: ({ sightings, work }) => {
        const known = survey.places.size;
        for (const [at, place] of (asked.shift() as Place[]).entries()) survey.add(place, sightings[at]);
        this.work += work;
        this.promised = errandWork * asked.reduce((sum, places) => sum + places.length, 0);
        const bytes = (survey.places.size - known) * PLACE_BYTES;
        // With a route in hand, the survey is ended well short of the cap, and never by an error.
        this.search.claim(this.best ? Math.min(bytes, this.search.memoryLeft) : bytes, ADVICE);
      },
      progress: () => this.progress(`surveying, ${survey.places.size} places`),
    });
    const { finish, nearest } = survey;
    if (this.nearest === undefined || isNearer(nearest, this.nearest)) this.nearest = nearest;
    if (finish !== undefined) this.offer({ commands: survey.commandsTo(finish), habits: [] });
  }

  private async improve(survey: Survey, most: number): Promise<void> {
    if (this.isSpent) return;
    const { game, world, params } = this.setting;
    this.barren = 0;
    const guide = makeGuide(game, world, params.goal, survey);
    await this.scheduler.work({
      depth: () => Math.min(DEEPEST_LINE, 4 + (this.passes >> 2)),
      next: () => {
        const isSettled = this.budget.settles && this.barren >= PATIENCE;
        return this.isSpent || isSettled || this.passes >= most ? undefined : this.nextPass(guide);
      },
      take: ({ route, work }, job) => {
        this.work += work;
        if ('pass' in job) this.promised -= job.pass.work;
        this.barren++;
        if (route !== undefined) this.offer(route);
      },
      progress: () => this.progress('improving'),
    });
  }

  /** Every other pass keeps a first part of the best route, and spends all its work on the rest. */
  private nextPass(guide: Guide): Job {
    const { random } = this;
    const route = this.best as Route;
    const ticks = route.commands.length - 1;
    const from =
      this.passes < FIRST_PASSES + 2 || this.passes % 2 === 0 ? 0 : Math.floor(random.between(0, 0.8) * ticks);
    const width = Math.min(WIDEST, NARROWEST * (1 + Math.max(0, this.passes - FIRST_PASSES) / 2));
    const work = Math.ceil(Math.min(width * (ticks + 1 - from), this.budget.work - this.work - this.promised));
    this.passes++;
    this.promised += work;
    return { guide, pass: { route, from, ticks, work, seed: random.bits() } };
  }

  private offer(route: Route): void {
    if (this.best !== undefined && route.commands.length >= this.best.commands.length) return;
    this.best = route;
    this.barren = 0;
  }

  private progress(stage: string): SearchProgress {
    const { seconds, work } = this.budget;
    const timeLeft = Number.isFinite(seconds) ? (this.scheduler.deadline - Date.now()) / (1000 * seconds) : 1;
    return { stage, done: Math.min(1, Math.max(this.work / work, 1 - timeLeft)), best: this.best?.commands.length };
  }
}
