/** Numbers of solids, parts or triggers, in an array that only ever grows. */
export class IdList {
  ids: Int32Array = new Int32Array(16);
  count = 0;

  add(id: number): void {
    if (this.count === this.ids.length) {
      const longer = new Int32Array(4 * this.count);
      longer.set(this.ids);
      this.ids = longer;
    }
    this.ids[this.count++] = id;
  }

  /** A Shell sort: the built-in one would need a new view of the array each time. */
  sort(): void {
    const { ids, count } = this;
    for (let gap = (count / 3) | 1; ; gap = (gap / 3) | 1) {
      for (let next = gap; next < count; next++) {
        const id = ids[next];
        let at = next;
        for (; at >= gap && ids[at - gap] > id; at -= gap) ids[at] = ids[at - gap];
        ids[at] = id;
      }
      if (gap === 1) return;
    }
  }
}
