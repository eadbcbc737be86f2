import type { World } from '../../collision/world.ts';
import { Query } from '../../level/index.ts';
import { atan2, hypot } from '../../math/functions.ts';
import type { Game } from '../../movement/game.ts';
import type { Player } from '../../movement/player.ts';
import { CELL, cellOf } from './cell.ts';
import { type Guide, isClear, NO_POST, Post } from './guide.ts';

/** A post's point counts as passed from this far away, or this many seconds before. */
const NEAR = 20;
const LEAD_SECONDS = 0.06;
/** A point higher than this above a player has not been passed, but missed. */
const OVERHEAD = 20;
/** How many cells below a hopping player a post is looked for. */
const HOP_CELLS = 2;
/** The cells beside one, as east and north, then those above and below. */
const AROUND = [1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, -1, 0, 0, 1, 1, 1, 0, 1, -1, 0, -1, 1, 0, -1, -1, 0];

/** Reads a guide for one player: which way to head now, and how far is left. */
export class Follower {
  /** The post that is being followed. It belongs with the player's state. */
  post: number = NO_POST;
  leg = 0;
  private cell = 0;
  private readonly posts: Float32Array;
  private readonly byCell = new Map<number, number>();
  private readonly query: Query;
  private readonly aim: number[] = [0, 0, 0];

  constructor(game: Game, world: World, { cells, posts }: Guide) {
    this.posts = posts;
    this.query = new Query(game, world);
    for (let post = cells.length - 1; post >= 0; post--) this.byCell.set(cells[post], post);
  }

  /** Begins a move. */
  resume(post: number, leg: number): void {
    this.post = post;
    this.leg = leg;
    this.cell = -1;
  }

  /** The way to go, in radians. In flight it keeps to its post, unless it passes over a better one. */
  heading(player: Player): number {
    const { origin, velocity } = player;
    const { posts } = this;
    const cell = cellOf(origin, this.leg);
    if (cell !== this.cell) {
      this.cell = cell;
      for (let down = 0; down <= HOP_CELLS; down++) {
        const post = this.byCell.get(cellOf(origin, this.leg, 0, 0, -down));
        if (post === undefined) continue;
        if (player.onGround || this.restOf(post) < this.restOf(this.post)) this.post = post;
        break;
      }
    }
    const reach = NEAR + LEAD_SECONDS * hypot(velocity[0], velocity[1]);
    for (;;) {
      const at = Post.size * this.post;
      const east = posts[at + Post.x] - origin[0];
      const north = posts[at + Post.y] - origin[1];
      const rise = posts[at + Post.z] - origin[2];
      const isPassed = hypot(east, north) < reach && rise < OVERHEAD && rise > -(HOP_CELLS + 1) * CELL;
      if (!isPassed || posts[at + Post.next] === NO_POST) return atan2(north, east);
      this.post = posts[at + Post.next];
    }
  }

  /** A pad or a teleporter has taken the player past the present point. */
  carry(): void {
    const next = this.posts[Post.size * this.post + Post.carried];
    if (next !== NO_POST) this.post = next;
  }

  /** Takes up the post for where a move has ended. Says whether the guide knows a way from there. */
  locate(player: Player, leg: number): boolean {
    const { origin } = player;
    const own = this.byCell.get(cellOf(origin, leg));
    if (own !== undefined) {
      this.resume(own, leg);
      return true;
    }
    const last = leg === this.leg ? this.post : NO_POST;
    this.resume(last, leg);
    if (last !== NO_POST && this.sees(player, last)) return true;
    for (let down = 0; down <= (player.onGround ? 0 : HOP_CELLS); down++) {
      for (let at = 0; at < AROUND.length; at += 3) {
        const post = this.byCell.get(cellOf(origin, leg, AROUND[at], AROUND[at + 1], AROUND[at + 2] - down));
        if (post === undefined || (player.onGround && !this.sees(player, post))) continue;
        this.post = post;
        return true;
      }
    }
    return false;
  }

  /** The distance to the goal by way of the present post. */
  toGo({ origin }: Player): number {
    const { posts } = this;
    const at = Post.size * this.post;
    const straight = hypot(posts[at] - origin[0], posts[at + Post.y] - origin[1], posts[at + Post.z] - origin[2]);
    return straight + posts[at + Post.rest];
  }

  private restOf(post: number): number {
    return this.posts[Post.size * post + Post.rest];
  }

  /** Whether a post's point is in plain view, and no climb away. */
  private sees({ origin, game }: Player, post: number): boolean {
    const { aim } = this;
    for (let axis = 0; axis < 3; axis++) aim[axis] = this.posts[Post.size * post + axis];
    return aim[2] - origin[2] < 2 * CELL && isClear(this.query, game, origin, aim);
  }
}
