import { builtInWorld, createPlayer, type Player, restingHeight, restorePlayer, type World } from 'wishdir';
import { verticalFov } from 'wishdir/play';
import { Strafer, testGround, type Zones } from 'wishdir/strafe';
import type { Hud } from '../hud/hud.ts';
import { hopsOf, jumpCard } from '../hud/jump-card.ts';
import type { Pose } from '../scene/figure.ts';
import { tints } from '../scene/scenery.ts';
import type { Look, Stage } from '../scene/stage.ts';
import type { Footage } from './footage.ts';
import { type Moment, momentAt } from './reel.ts';
import { trailOf } from './trail.ts';
import type { Transport } from './transport.ts';

export type Camera = 'eyes' | 'behind' | 'above';

/** As the games' players state it. */
const FOV = 105;
/** The camera behind looks along the way that is gone over this long before and after, which is steadier than the view. */
const HEADING_MSEC = 500;
const LEAST_WAY = 8;
const BEHIND = 340;
const LOOKS: Readonly<Record<'behind' | 'above', Look>> = {
  behind: { yaw: -24, pitch: 14 },
  above: { yaw: 62, pitch: 38 },
};
const RECENT_JUMPS = 16;

const moment = ({ reel, run }: Footage, timeMs: number): Moment => momentAt(reel, timeMs, run.game.tickMsec);
const startOf = ({ analysis }: Footage): number => analysis.timed?.fromMs ?? 0;

function poseOf({ run: { game } }: Footage, { origin, command, crouched }: Moment): Pose {
  return { origin, yaw: command.yaw, hull: crouched ? game.crouchedHull : game.standingHull };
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
  private readonly rival: Footage | undefined;
  private readonly strafer = new Strafer();
  private readonly player: Player;
  private readonly eyeHeights: readonly number[];
  /** What the analysis put in place of a recording's map. */
  private readonly standIns: { readonly air: World; readonly floor: World };
  private readonly jumpCards: boolean;
  private stage: Stage | undefined;
  private drawn = '';

  constructor(transport: Transport, { rival, jumpCards = false }: Extras) {
    const { game } = transport.footage.run;
    this.transport = transport;
    this.rival = rival;
    this.jumpCards = jumpCards;
    this.player = createPlayer(game);
    this.eyeHeights = [false, true].map((crouched) => createPlayer(game, { crouched }).eyeHeight);
    this.standIns = { air: builtInWorld('empty'), floor: testGround(game).world };
  }

  /** `turned` is how far the user has dragged an outside camera round. It does nothing if nothing has changed. */
  draw(stage: Stage, hud: Hud, camera: Camera, turned: Look): void {
    const { rival, transport } = this;
    const { footage } = transport;
    const timeMs = transport.timeMs.value;
    const picture = [timeMs, camera, turned.yaw, turned.pitch, innerWidth, innerHeight, stage.aspect].join();
    if (picture === this.drawn) return;
    this.drawn = picture;
    if (stage !== this.stage) this.dress(stage);

    const now = moment(footage, timeMs);
    const fov = verticalFov(footage.run.game, FOV, stage.aspect);
    stage.runner.pose = camera === 'eyes' ? undefined : poseOf(footage, now);
    stage.ghost.pose = rival && poseOf(rival, moment(rival, timeMs - startOf(footage) + startOf(rival)));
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
    stage.showPaths(trailOf(footage), ...(this.rival ? [trailOf(this.rival, tints.ghost)] : []));
  }

  private aim(stage: Stage, camera: Camera, turned: Look, now: Moment, fov: number): void {
    const [x, y, z] = now.origin;
    if (camera === 'eyes') {
      stage.firstPerson([x, y, z + this.eyeHeights[Number(now.crouched)]], now.command, fov);
      return;
    }
    const look = { yaw: LOOKS[camera].yaw + turned.yaw, pitch: LOOKS[camera].pitch + turned.pitch };
    // With the feet in the middle, the HUD's figures lie under the player.
    const feet = z - restingHeight(this.player.game);
    if (camera === 'above') stage.overview(look);
    else stage.chase([x, y, feet], { ...look, yaw: look.yaw + this.heading(now) }, BEHIND);
  }

  private heading({ command }: Moment): number {
    const { footage, timeMs } = this.transport;
    const [from, to] = [-1, 1].map((way) => moment(footage, timeMs.value + way * HEADING_MSEC).origin);
    const [x, y] = [to[0] - from[0], to[1] - from[1]];
    return Math.hypot(x, y) < LEAST_WAY ? command.yaw : (Math.atan2(y, x) * 180) / Math.PI;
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
