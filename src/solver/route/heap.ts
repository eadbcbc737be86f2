/** Gives back items in the order of their ranks, the lowest first. */
export class Heap<Item> {
  private readonly items: Item[] = [];
  private readonly ranks: number[] = [];

  /** `Infinity` when it is empty. */
  get lowest(): number {
    return this.ranks[0] ?? Number.POSITIVE_INFINITY;
  }

  push(item: Item, rank: number): void {
    let at = this.items.length;
    for (let above = (at - 1) >> 1; at > 0 && this.ranks[above] > rank; above = (at - 1) >> 1) {
      this.put(at, this.items[above], this.ranks[above]);
      at = above;
    }
    this.put(at, item, rank);
  }

  pop(): Item | undefined {
    const { items, ranks } = this;
    const first = items[0];
    const item = items.pop() as Item;
    const rank = ranks.pop() as number;
    if (items.length === 0) return first;
    let at = 0;
    for (let below = 1; below < items.length; below = 2 * at + 1) {
      if (below + 1 < items.length && ranks[below + 1] < ranks[below]) below++;
      if (ranks[below] >= rank) break;
      this.put(at, items[below], ranks[below]);
      at = below;
    }
    this.put(at, item, rank);
    return first;
  }

  private put(at: number, item: Item, rank: number): void {
    this.items[at] = item;
    this.ranks[at] = rank;
  }
}
