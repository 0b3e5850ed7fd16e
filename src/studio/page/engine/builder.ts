// Keeps the model up with the documents.
import type { JsonObject } from "../documents/json_text";
import { Signal } from "../state/signal";
import type { Drafts, Fault, ModelReply } from "./protocol";
import { Blobs, call, Refusal, ServerLost } from "./server";

/**
 * How long a build may run before a newer edit cancels it, in milliseconds. If every edit of a drag cancelled at once,
 * even a quick model would not be seen until the mouse stopped.
 */
const GRACE = 150;

interface Order {
  drafts: Drafts;
  scene: JsonObject | undefined;
  layerCount: number;
  /** The layers whose path has not been drawn yet. */
  leaveOut: number[];
}

export interface Model extends ModelReply {
  blobs: Blobs;
  /** The scene that it was built from. */
  scene?: JsonObject;
  /** What the engine called each of the scene's layers. Undefined for one that was left out. */
  names: (string | undefined)[];
}

const NOTHING: ModelReply = { layers: [], triangles: 0, warnings: [], warning_count: 0, notes: [] };

export class Builder {
  /** The last good model. */
  model: Model = { ...NOTHING, blobs: new Blobs(), names: [] };
  fault: Fault | null = null;
  /** The files that the last build read, or looked for. */
  inputs: string[] = [];
  /** Whether any build has ended, well or not. */
  hasAnswered = false;
  readonly changed = new Signal();

  private readonly tab = crypto.randomUUID();
  private serial = 0;
  private startedAt: number | null = null;
  private waiting: Order | null = null;
  private timer = 0;

  get isBusy(): boolean {
    return this.startedAt !== null || this.waiting !== null;
  }

  request(order: Order): void {
    this.waiting = order;
    clearTimeout(this.timer);
    const delay = this.startedAt === null ? 0 : this.startedAt + GRACE - performance.now();
    if (delay > 0) this.timer = setTimeout(() => void this.buildWaiting(), delay);
    else void this.buildWaiting();
  }

  private async buildWaiting(): Promise<void> {
    const order = this.waiting;
    if (!order) return;
    this.waiting = null;
    const serial = ++this.serial;
    this.startedAt = performance.now();
    try {
      await this.build(order, serial);
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof ServerLost)) throw error;
      if (error instanceof Refusal && serial === this.serial) this.fault = error.fault;
    } finally {
      if (serial === this.serial) {
        this.startedAt = null;
        this.hasAnswered = true;
        this.changed.emit();
        void this.buildWaiting();
      }
    }
  }

  private async build(order: Order, serial: number): Promise<void> {
    if (order.layerCount === 0) {
      this.accept(NOTHING, new Blobs(), order);
      return;
    }
    const have = [...this.model.blobs.keys()];
    const request = { ...order.drafts, tab: this.tab, serial, leave_out: order.leaveOut, have };
    const { reply, blobs } = await call("model", request);
    if (serial !== this.serial || "cancelled" in reply) return;
    this.inputs = reply.inputs;
    if ("fault" in reply) this.fault = reply.fault;
    else this.accept(reply, blobs, order);
  }

  private accept(reply: ModelReply, blobs: Blobs, order: Order): void {
    const used = new Set(JSON.stringify(reply.layers).match(/#[0-9a-f]+/g));
    for (const [id, bytes] of this.model.blobs) if (used.has(id)) blobs.set(id, bytes);
    const names: (string | undefined)[] = reply.layers.map((layer) => layer.name);
    for (const index of order.leaveOut) names.splice(index, 0, undefined);
    // With no layer built, every key of the top level would be noted as having no effect.
    this.model = { ...reply, blobs, names, scene: order.scene, notes: reply.layers.length > 0 ? reply.notes : [] };
    this.fault = null;
  }
}
