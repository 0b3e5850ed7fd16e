/** Keeps what is on the graphics card from one model to the next, and frees what the next does not use. */
export class Recycler<Thing extends { dispose(): void }> {
  private old = new Map<string, Thing>();
  private used = new Map<string, Thing>();

  get(key: string, make: () => Thing): Thing {
    const thing = this.used.get(key) ?? this.old.get(key) ?? make();
    this.used.set(key, thing);
    return thing;
  }

  /** Frees whatever has not been asked for since the last sweep. */
  sweep(): void {
    for (const [key, thing] of this.old) if (!this.used.has(key)) thing.dispose();
    this.old = this.used;
    this.used = new Map();
  }
}
