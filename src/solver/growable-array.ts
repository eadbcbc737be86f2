type ArrayClass<Data> = new (length: number) => Data;

/** A list of 32-bit numbers that grows. */
export class GrowableArray<Data extends Int32Array | Float32Array> {
  length = 0;
  data: Data;
  private readonly make: ArrayClass<Data>;

  constructor(make: ArrayClass<Data>) {
    this.make = make;
    this.data = new make(4096);
  }

  /** Makes room for `count` more at the end, and returns where they begin. `data` may be a new array afterwards. */
  extend(count: number): number {
    const at = this.length;
    this.length += count;
    if (this.length > this.data.length) {
      const old = this.data;
      this.data = new this.make(2 * this.length);
      this.data.set(old);
    }
    return at;
  }

  /** With what the next growth takes while both arrays are alive. */
  get bytes(): number {
    return 3 * this.data.byteLength;
  }
}
