import {
  builtInWorld,
  createPlayer,
  hull,
  type Player,
  Query,
  restingHeight,
  restorePlayer,
  type World,
} from 'wishdir';
import { verticalFov } from 'wishdir/play';
import { Strafer, testGround, type Zones } from 'wishdir/strafe';
import type { Hud } from '../hud/hud.ts';
import { hopsOf, jumpCard } from '../hud/jump-card.ts';
import { inks } from '../hud/pen.ts';
import type { Pose } from '../scene/figure.ts';
import { tints } from '../scene/scenery.ts';
import type { Look, Stage } from '../scene/stage.ts';
import type { Footage } from './footage.ts';
import { type Moment, momentAt } from './reel.ts';
import { Trail } from './trail.ts';
import type { Transport } from './transport.ts';

export type Camera = 'eyes' | 'behind' | 'above';

/** As the games' players state it. */
const FOV = 105;
/** The camera behind looks along the way that is gone over this long before and after, which is steadier than the view. */
const HEADING_MSEC = 900;
const LEAST_WAY = 8;
const BEHIND = 340;
const ANKLE = 6;
/** The camera keeps this clear of walls. */
const LENS = hull([-6, -6, -4], [6, 6, 6]);
/** With its back to a wall, the camera rises by up to this many degrees. */
const CORNERED_PITCH = 65;
const RADIANS = Math.PI / 180;
const LOOKS: Readonly<Record<'behind' | 'above', Look>> = {
  behind: { yaw: -24, pitch: 14 },
  above: { yaw: 62, pitch: 38 },
};
const RECENT_JUMPS = 16;
/** Near the player only this much of the path is drawn, since a whole run in one room is a tangle. */
const TRAIL_MSEC = { before: 2000, after: 4000 } as const;
const TRAIL_PIXELS = { near: 4, whole: 2.5, dot: 14 } as const;

const moment = ({ reel, run }: Footage, timeMs: number): Moment => momentAt(reel, timeMs, run.game.tickMsec);
const startOf = ({ analysis }: Footage): number => analysis.timed?.fromMs ?? 0;

function poseOf({ run: { game } }: Footage, { origin, command, crouched }: Moment): Pose {
  return { origin, yaw: command.yaw, hull: crouched ? game.crouchedHull : game.standingHull };
}

interface Runner {
  readonly footage: Footage;
  /** Its own time, less the playback's. */
  readonly offsetMs: number;
  readonly trail: Trail;
  /** Where it is, when a figure would be too small to see. */
  readonly dot: Trail;
}

function runnerOf(footage: Footage, offsetMs: number, colour: string | undefined): Runner {
  const dot = Object.assign(new Trail(footage, colour === tints.ghost ? colour : inks.text), { renderOrder: 2 });
  return { footage, offsetMs, trail: new Trail(footage, colour), dot };
}

function showTrail({ trail, dot, offsetMs }: Runner, timeMs: number, isWhole: boolean): void {
  const now = timeMs + offsetMs;
  if (isWhole) trail.show(0, Number.POSITIVE_INFINITY, TRAIL_PIXELS.whole, true);
  else trail.show(now - TRAIL_MSEC.before, now + TRAIL_MSEC.after, TRAIL_PIXELS.near, false);
  dot.show(now, now, TRAIL_PIXELS.dot, true);
  dot.visible = isWhole;
}

export interface Extras {
  /** A ghost, whose timer starts with the run's. */
  readonly rival?: Footage;
  /** Whether the HUD shows the figures of the jump being watched. */
  readonly jumpCards?: boolean;
}

/** Draws a playback on a stage and its HUD. */
export class Projector {
  private readonly transport: Transport;
  /** The run, then any rival. */
  private readonly runners: readonly Runner[];
  private readonly walls: Query;
  private readonly strafer = new Strafer();
  private readonly player: Player;
  private readonly eyeHeights: readonly number[];
  /** What the analysis put in place of a recording's map. */
  private readonly standIns: { readonly air: World; readonly floor: World };
  private readonly jumpCards: boolean;
  private stage: Stage | undefined;
  private drawn = '';

  constructor(transport: Transport, { rival, jumpCards = false }: Extras) {
    const { footage } = transport;
    const { game } = footage.run;
    this.transport = transport;
    this.runners = [
      runnerOf(footage, 0, footage.analysis.efficiency === null ? tints.runner : undefined),
      ...(rival ? [runnerOf(rival, startOf(rival) - startOf(footage), tints.ghost)] : []),
    ];
    this.walls = new Query(game, footage.scenery.world);
    this.jumpCards = jumpCards;
    this.player = createPlayer(game);
    this.eyeHeights = [false, true].map((crouched) => createPlayer(game, { crouched }).eyeHeight);
    this.standIns = { air: builtInWorld('empty'), floor: testGround(game).world };
  }

  /** `turned` is how far the user has dragged an outside camera round. It does nothing if nothing has changed. */
  draw(stage: Stage, hud: Hud, camera: Camera, turned: Look): void {
    const { runners, transport } = this;
    const { footage } = transport;
    const timeMs = transport.timeMs.value;
    const picture = [timeMs, camera, turned.yaw, turned.pitch, innerWidth, innerHeight, stage.aspect].join();
    if (picture === this.drawn) return;
    this.drawn = picture;
    if (stage !== this.stage) this.dress(stage);

    const now = moment(footage, timeMs);
    const fov = verticalFov(footage.run.game, FOV, stage.aspect);
    stage.runner.pose = camera === 'eyes' ? undefined : poseOf(footage, now);
    const rival: Runner | undefined = runners[1];
    stage.ghost.pose = rival && poseOf(rival.footage, moment(rival.footage, timeMs + rival.offsetMs));
    for (const runner of runners) showTrail(runner, timeMs, camera === 'above');
    stage.movePlatforms(footage.run.game, now.frames);
    this.aim(stage, camera, turned, now, fov);
    stage.draw();
    if (camera === 'above') hud.draw(undefined);
    else this.drawHud(hud, now, fov, camera === 'eyes' ? this.zonesAt(now) : undefined);
  }

  private dress(stage: Stage): void {
    const { footage } = this.transport;
    this.stage = stage;
    stage.show(footage.scenery);
    stage.showPaths(...this.runners.flatMap(({ trail, dot }) => [trail, dot]));
  }

  private aim(stage: Stage, camera: Camera, turned: Look, now: Moment, fov: number): void {
    const [x, y, z] = now.origin;
    if (camera === 'eyes') {
      stage.firstPerson([x, y, z + this.eyeHeights[Number(now.crouched)]], now.command, fov);
      return;
    }
    const look = { yaw: LOOKS[camera].yaw + turned.yaw, pitch: LOOKS[camera].pitch + turned.pitch };
    if (camera === 'above') stage.overview(look);
    else this.follow(stage, now, { ...look, yaw: look.yaw + this.heading(now) });
  }

  /** With the feet in the middle of the picture, the HUD's figures lie under the player. */
  private follow(stage: Stage, { origin: [x, y, z] }: Moment, look: Look): void {
    const feet = [x, y, z - restingHeight(this.player.game) + ANKLE];
    const raised = { ...look, pitch: look.pitch + CORNERED_PITCH * (1 - this.room(feet, look)) };
    stage.chase(feet, raised, BEHIND * this.room(feet, raised));
  }

  /** The share of the camera's way back from a point that is free of walls. */
  private room(from: readonly number[], look: Look): number {
    const [yaw, pitch] = [look.yaw * RADIANS, look.pitch * RADIANS];
    const back = [-Math.cos(yaw) * Math.cos(pitch), -Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch)];
    const furthest = from.map((at, axis) => at + BEHIND * back[axis]);
    const { fraction, startSolid } = this.walls.box(from, furthest, LENS);
    return startSolid ? 1 : fraction;
  }

  private heading({ command }: Moment): number {
    const { footage, timeMs } = this.transport;
    const [from, to] = [-1, 1].map((way) => moment(footage, timeMs.value + way * HEADING_MSEC).origin);
    const [x, y] = [to[0] - from[0], to[1] - from[1]];
    return Math.hypot(x, y) < LEAST_WAY ? command.yaw : Math.atan2(y, x) / RADIANS;
  }

  private zonesAt({ player: saved, command }: Moment): Zones | undefined {
    if (saved === undefined) return undefined;
    const { player, standIns } = this;
    const { world, recording } = this.transport.footage.run;
    restorePlayer(player, saved);
    return this.strafer.zones(player, command, recording ? standIns[player.onGround ? 'floor' : 'air'] : world);
  }

  private drawHud(hud: Hud, { speed, command, efficiency }: Moment, fov: number, zones: Zones | undefined): void {
    const { footage, jumpsBegun } = this.transport;
    const { jumps, hops } = footage.analysis;
    const recent = jumps.slice(Math.max(0, jumpsBegun - RECENT_JUMPS), jumpsBegun);
    const jump = this.jumpCards ? recent.at(-1) : undefined;
    hud.draw({
      mode: 'full',
      speed,
      command,
      efficiency,
      zones,
      verticalFov: fov,
      hops: hops?.count ? hopsOf(recent) : undefined,
      jump: jump && jumpCard(jump, 'full'),
    });
  }
}
