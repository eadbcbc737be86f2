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
import type { Pose } from '../scene/player-model.ts';
import type { Look, Renderer } from '../scene/renderer.ts';
import { tints } from '../scene/scenery.ts';
import type { AnalysedRun } from './analysed-run.ts';
import { type Sample, sampleAt } from './frame-table.ts';
import { PathLine } from './path-line.ts';
import type { Camera, Playhead } from './playhead.ts';

/** Horizontal, as in the games' `cg_fov`. */
const FOV = 105;
/** The chase camera follows the direction of travel over this long on each side, which is steadier than the view. */
const HEADING_MSEC = 900;
const LEAST_DISTANCE = 8;
const BEHIND = 340;
const ANKLE = 6;
/** The camera keeps this clear of walls. */
const CAMERA_HULL = hull([-6, -6, -4], [6, 6, 6]);
/** With its back to a wall, the camera rises by up to this many degrees. */
const CORNERED_PITCH = 65;
const RADIANS = Math.PI / 180;
const LOOKS: Readonly<Record<'behind' | 'above', Look>> = {
  behind: { yaw: -24, pitch: 14 },
  above: { yaw: 62, pitch: 38 },
};
const RECENT_JUMPS = 16;
/** Near the player only this much of the path is drawn, since a whole run in one room is a tangle. */
const PATH_MSEC = { before: 2000, after: 4000 } as const;
const PATH_PIXELS = { near: 4, whole: 2.5, dot: 14 } as const;

const sample = ({ frameTable, run }: AnalysedRun, timeMs: number): Sample =>
  sampleAt(frameTable, timeMs, run.game.tickMsec);
const startOf = ({ analysis }: AnalysedRun): number => analysis.timed?.fromMs ?? 0;

function poseOf({ run: { game } }: AnalysedRun, { origin, command, crouched }: Sample): Pose {
  return { origin, yaw: command.yaw, hull: crouched ? game.crouchedHull : game.standingHull };
}

interface DrawnRun {
  readonly analysed: AnalysedRun;
  /** Its own time, less the playback's. */
  readonly offsetMs: number;
  readonly path: PathLine;
  /** Marks the player when the camera is too far away to show them. */
  readonly dot: PathLine;
}

function drawnRunOf(analysed: AnalysedRun, offsetMs: number, colour: string | undefined): DrawnRun {
  const dot = Object.assign(new PathLine(analysed, colour === tints.ghost ? colour : inks.text), { renderOrder: 2 });
  return { analysed, offsetMs, path: new PathLine(analysed, colour), dot };
}

function showPath({ path, dot, offsetMs }: DrawnRun, timeMs: number, isWhole: boolean): void {
  const now = timeMs + offsetMs;
  if (isWhole) path.show(0, Number.POSITIVE_INFINITY, PATH_PIXELS.whole, true);
  else path.show(now - PATH_MSEC.before, now + PATH_MSEC.after, PATH_PIXELS.near, false);
  dot.show(now, now, PATH_PIXELS.dot, true);
  dot.visible = isWhole;
}

export interface Extras {
  /** A ghost, whose timer starts with the run's. */
  readonly rival?: AnalysedRun;
  /** Whether the HUD shows the figures of the jump being watched. */
  readonly jumpCards?: boolean;
}

/** Draws a playback on a renderer and its HUD. */
export class PlaybackScene {
  private readonly playhead: Playhead;
  /** The run, then any rival. */
  private readonly runs: readonly DrawnRun[];
  private readonly walls: Query;
  private readonly strafer = new Strafer();
  private readonly player: Player;
  private readonly eyeHeights: readonly number[];
  /** A demo is analysed without its map, in open air or on a bare floor. The zones must use the same. */
  private readonly emptyWorlds: { readonly air: World; readonly floor: World };
  private readonly jumpCards: boolean;
  private renderer: Renderer | undefined;
  private drawn = '';

  constructor(playhead: Playhead, { rival, jumpCards = false }: Extras) {
    const { analysed } = playhead;
    const { game } = analysed.run;
    this.playhead = playhead;
    this.runs = [
      drawnRunOf(analysed, 0, analysed.analysis.efficiency === null ? tints.runner : undefined),
      ...(rival ? [drawnRunOf(rival, startOf(rival) - startOf(analysed), tints.ghost)] : []),
    ];
    this.walls = new Query(game, analysed.scenery.world);
    this.jumpCards = jumpCards;
    this.player = createPlayer(game);
    this.eyeHeights = [false, true].map((crouched) => createPlayer(game, { crouched }).eyeHeight);
    this.emptyWorlds = { air: builtInWorld('empty'), floor: testGround(game).world };
  }

  /** `turned` is how far the user has dragged an outside camera round. It does nothing if nothing has changed. */
  draw(renderer: Renderer, hud: Hud, camera: Camera, turned: Look): void {
    const { runs, playhead } = this;
    const { analysed } = playhead;
    const timeMs = playhead.timeMs.value;
    const picture = [timeMs, camera, turned.yaw, turned.pitch, innerWidth, innerHeight, renderer.aspect].join();
    if (picture === this.drawn) return;
    this.drawn = picture;
    if (renderer !== this.renderer) this.load(renderer);

    const now = sample(analysed, timeMs);
    const fov = verticalFov(analysed.run.game, FOV, renderer.aspect);
    renderer.player.pose = camera === 'eyes' ? undefined : poseOf(analysed, now);
    const rival: DrawnRun | undefined = runs[1];
    renderer.ghost.pose = rival && poseOf(rival.analysed, sample(rival.analysed, timeMs + rival.offsetMs));
    for (const drawn of runs) showPath(drawn, timeMs, camera === 'above');
    renderer.movePlatforms(analysed.run.game, now.frames);
    this.placeCamera(renderer, camera, turned, now, fov);
    renderer.draw();
    if (camera === 'above') hud.draw(undefined);
    else this.drawHud(hud, now, fov, camera === 'eyes' ? this.zonesAt(now) : undefined);
  }

  private load(renderer: Renderer): void {
    const { analysed } = this.playhead;
    this.renderer = renderer;
    renderer.show(analysed.scenery);
    renderer.showPaths(...this.runs.flatMap(({ path, dot }) => [path, dot]));
  }

  private placeCamera(renderer: Renderer, camera: Camera, turned: Look, now: Sample, fov: number): void {
    const [x, y, z] = now.origin;
    if (camera === 'eyes') {
      renderer.firstPerson([x, y, z + this.eyeHeights[Number(now.crouched)]], now.command, fov);
      return;
    }
    const look = { yaw: LOOKS[camera].yaw + turned.yaw, pitch: LOOKS[camera].pitch + turned.pitch };
    if (camera === 'above') renderer.overview(look);
    else this.follow(renderer, now, { ...look, yaw: look.yaw + this.heading(now) });
  }

  /** With the feet in the middle of the picture, the HUD's figures lie under the player. */
  private follow(renderer: Renderer, { origin: [x, y, z] }: Sample, look: Look): void {
    const feet = [x, y, z - restingHeight(this.player.game) + ANKLE];
    const raised = { ...look, pitch: look.pitch + CORNERED_PITCH * (1 - this.clearShare(feet, look)) };
    renderer.chase(feet, raised, BEHIND * this.clearShare(feet, raised));
  }

  /** The share of the camera's way back from a point that is free of walls. */
  private clearShare(from: readonly number[], look: Look): number {
    const [yaw, pitch] = [look.yaw * RADIANS, look.pitch * RADIANS];
    const back = [-Math.cos(yaw) * Math.cos(pitch), -Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch)];
    const furthest = from.map((at, axis) => at + BEHIND * back[axis]);
    const { fraction, startSolid } = this.walls.box(from, furthest, CAMERA_HULL);
    return startSolid ? 1 : fraction;
  }

  private heading({ command }: Sample): number {
    const { analysed, timeMs } = this.playhead;
    const [from, to] = [-1, 1].map((way) => sample(analysed, timeMs.value + way * HEADING_MSEC).origin);
    const [x, y] = [to[0] - from[0], to[1] - from[1]];
    return Math.hypot(x, y) < LEAST_DISTANCE ? command.yaw : Math.atan2(y, x) / RADIANS;
  }

  private zonesAt({ player: saved, command }: Sample): Zones | undefined {
    if (saved === undefined) return undefined;
    const { player, emptyWorlds } = this;
    const { world, recording } = this.playhead.analysed.run;
    restorePlayer(player, saved);
    return this.strafer.zones(player, command, recording ? emptyWorlds[player.onGround ? 'floor' : 'air'] : world);
  }

  private drawHud(hud: Hud, { speed, command, efficiency }: Sample, fov: number, zones: Zones | undefined): void {
    const { analysed, jumpsBegun } = this.playhead;
    const { jumps, hops } = analysed.analysis;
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
