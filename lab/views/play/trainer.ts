import { type Command, isLevel, type Player, type Run, type Start, stateOf, step } from 'wishdir';
import { Play } from 'wishdir/play';
import { clock } from 'wishdir/report';
import { Strafer, type Zones } from 'wishdir/strafe';
import type { HudData, HudMode } from '../../hud/data.ts';
import { jumpCard } from '../../hud/jump-card.ts';
import type { Pose } from '../../scene/player-model.ts';
import type { Look } from '../../scene/renderer.ts';
import { Attempt } from './attempt.ts';
import type { Drill, Goal } from './drills.ts';
import { type Ghost, PathRecorder, poseAt } from './ghost.ts';
import type { Scenario } from './scenario.ts';
import type { Store } from './store.ts';
import { traitsOf } from './traits.ts';

const BANNER_MSEC = 3000;
const BRIEF_MSEC = 1000;
/** A beginner's advice stays that of the air for this long after a landing, so that it does not flicker at each hop. */
const LINGER_MSEC = 100;
const FIRST_HINT = 'Run forward and keep jumping. Then add a side key, and turn that way';

const isPressing = ({ forward, right, jump, crouch }: Command): boolean => Boolean(forward || right || jump || crouch);

/** One player's practice in one scenario: attempts, the timer, records, the ghost and a drill. It draws nothing. */
export class Trainer {
  readonly scenario: Scenario;
  readonly play: Play;
  attempt: Attempt;
  /** The last attempt that has any frames. */
  played: Attempt | undefined;
  private readonly store: Store;
  private readonly drill: Drill | undefined;
  private readonly strafer = new Strafer();
  private command: Command = {};
  private zones: Zones | undefined;
  /** A fast screen draws several frames between two ticks, and they share their zones. */
  private zonesTick: number | undefined;
  private hasBegun = false;
  private groundMsec = 0;
  /** What keeps this attempt from being a record. */
  private noRecord: string | undefined;
  private saved: { start: Start; look: Look } | undefined;
  private path: PathRecorder | undefined;
  private goal: Goal | undefined;
  private score = 0;
  private passed = false;
  private banner = { text: '', until: 0 };

  constructor(scenario: Scenario, store: Store, drill?: Drill) {
    this.scenario = scenario;
    this.store = store;
    this.drill = drill;
    this.attempt = new Attempt(scenario.game, scenario.scenery.world, scenario.start);
    this.play = new Play({
      player: this.attempt.player,
      world: scenario.scenery.world,
      // Time stands still until the first key, so that a position in mid-air can be taken up calmly.
      tick: (player, command, world) => this.isUnderWay(command) && step(player, command, world),
      onTick: (player, command) => this.isUnderWay(command) && this.follow(player, command),
    });
    this.play.loop.paused = true;
    this.restart();
  }

  restart(): void {
    this.begin(this.scenario.start, { yaw: this.scenario.yaw, pitch: 0 });
    this.noRecord = undefined;
    this.banner.until = 0;
    this.goal = this.drill?.goal(traitsOf(this.scenario.game));
    this.score = 0;
    this.passed = false;
  }

  savePosition(): void {
    const { yaw, pitch } = this.play.view;
    this.saved = { start: stateOf(this.attempt.player), look: { yaw, pitch } };
    this.announce('Position saved', BRIEF_MSEC);
  }

  loadPosition(): void {
    if (this.saved === undefined) {
      this.announce('Save a position first', BRIEF_MSEC);
      return;
    }
    this.begin(this.saved.start, this.saved.look);
    this.noRecord = 'a loaded position';
  }

  toggleSlowMotion(): void {
    const { loop } = this.play;
    loop.timeScale = loop.timeScale === 1 ? this.store.settings.slowMotion : 1;
    this.announce(loop.timeScale === 1 ? 'Normal speed' : 'Slow motion', BRIEF_MSEC);
  }

  get run(): Run | undefined {
    return this.played?.run(`Played in the lab: ${this.scenario.title}`);
  }

  get ghost(): Ghost | undefined {
    const { recordKey, ghost, isRace } = this.scenario;
    const { ghost: shown } = this.store.settings;
    if (isRace || shown === 'bot') return ghost;
    const best = shown === 'best' ? recordKey && this.store.bestAt(recordKey) : undefined;
    return best && { ...best, name: 'best' };
  }

  /** Ticks since the start, as they are drawn: between the last two. */
  get ticks(): number {
    return this.attempt.player.ticks - (this.hasBegun ? 1 - this.play.loop.alpha : 0);
  }

  get ghostPose(): Pose | undefined {
    const { ghost, scenario } = this;
    const { progress, ticks, game } = this.attempt.player;
    const timeMs = progress.running ? progress.timeMs + (this.ticks - ticks) * game.tickMsec : progress.timeMs;
    return ghost && poseAt(ghost.trail, scenario.isRace ? this.ticks * game.tickMsec : timeMs, game.standingHull);
  }

  hud(mode: HudMode, verticalFov: number): HudData {
    const { attempt, play, goal, score, passed } = this;
    const { player, jump } = attempt;
    const command = { ...this.command, yaw: play.view.yaw, pitch: play.view.pitch };
    const speed = Math.hypot(player.velocity[0], player.velocity[1]);
    const lingers = mode === 'beginner' && player.onGround && this.groundMsec < LINGER_MSEC;
    if (!lingers && this.zonesTick !== player.ticks) {
      this.zones = speed > 0 ? this.strafer.zones(player, command, play.world) : undefined;
      this.zonesTick = player.ticks;
    }
    const cap = traitsOf(player.game).prestrafeCap;
    return {
      mode,
      speed,
      command,
      verticalFov,
      zones: this.zones,
      efficiency: attempt.efficiency,
      prestrafe: cap > 0 ? { bonus: Math.max(0, player.events.bonusSpeed), cap } : undefined,
      hops: attempt.hops,
      jump: jump && jumpCard(jump, mode),
      timer: this.timer,
      goal: goal && {
        text: goal.text,
        status: passed ? 'Passed' : `${Math.floor(10 * score) / 10} of ${goal.target} ${goal.unit}`,
        done: passed ? 1 : score / goal.target,
      },
      hint: mode === 'beginner' && speed === 0 && !this.hasBegun && !goal ? FIRST_HINT : undefined,
      banner: play.loop.tickTime < this.banner.until ? this.banner.text : undefined,
    };
  }

  private get timer(): HudData['timer'] {
    const { ghost, noRecord, scenario } = this;
    const { progress, ticks, game } = this.attempt.player;
    const { world } = scenario.scenery;
    if (!scenario.isRace && !(isLevel(world) && world.triggers.some(({ timer }) => timer === 'start')))
      return undefined;
    const note = noRecord ? `no record: ${noRecord}` : ghost && `${ghost.name} ${clock(ghost.timeMs)}`;
    return { timeMs: scenario.isRace ? ticks * game.tickMsec : progress.timeMs, note };
  }

  private begin(start: Start, { yaw, pitch }: Look): void {
    this.attempt = new Attempt(this.scenario.game, this.play.world, start);
    this.play.player = this.attempt.player;
    this.play.controls.look(yaw, pitch);
    this.hasBegun = false;
    this.command = {};
    this.zones = undefined;
    this.zonesTick = undefined;
    this.path = undefined;
  }

  private isUnderWay(command: Command): boolean {
    return this.hasBegun || isPressing(command);
  }

  private follow(player: Player, command: Command): void {
    const { attempt, play, goal } = this;
    const before = attempt.jump;
    const tick = attempt.add(command, play.controls.overlap);
    this.hasBegun = true;
    this.played = attempt;
    this.command = command;
    this.groundMsec = player.onGround ? this.groundMsec + tick.msec : 0;
    if (play.loop.timeScale !== 1) this.noRecord = 'slow motion';
    if (goal !== undefined && !this.passed) {
      this.score = goal.score({ player, tick, jump: attempt.jump === before ? undefined : attempt.jump });
      this.passed = this.score >= goal.target;
      if (this.passed) this.announce('Drill passed');
    }
    if (isLevel(play.world)) {
      const { started, checkpoint, finished, respawned } = play.world.eventsOf(player);
      if (respawned) this.noRecord = undefined;
      if (started) this.path = new PathRecorder(tick.msec);
      if (player.progress.running || finished) this.path?.add(player);
      if (checkpoint) this.announce(`Checkpoint ${clock(player.progress.timeMs)}`, BRIEF_MSEC);
      if (finished) this.finish(player.progress.timeMs);
    }
    if (attempt.isFull) this.attempt = this.carryOn(player);
  }

  private carryOn(player: Player): Attempt {
    const attempt = new Attempt(player.game, this.play.world, stateOf(player));
    this.play.player = attempt.player;
    return attempt;
  }

  private finish(timeMs: number): void {
    const { store, path, noRecord } = this;
    const { recordKey } = this.scenario;
    const time = clock(timeMs);
    if (noRecord !== undefined || recordKey === undefined || path === undefined || timeMs === 0) {
      this.announce(`Finished in ${time}`);
      return;
    }
    const behind = timeMs - (store.bestAt(recordKey)?.timeMs ?? Number.POSITIVE_INFINITY);
    this.announce(behind < 0 ? `New personal best: ${time}` : `Finished in ${time} (+${clock(behind)})`);
    const date = new Date().toISOString().slice(0, 10);
    if (behind < 0) store.update({}, [{ ...recordKey, timeMs, date, trail: path.path }]);
  }

  private announce(text: string, msec = BANNER_MSEC): void {
    this.banner = { text, until: this.play.loop.tickTime + msec };
  }
}
