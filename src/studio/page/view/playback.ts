// Plays the frames that the engine made for the scene's rides and flights.
import { MathUtils, PerspectiveCamera, Quaternion, Vector3 } from "three";
import type { Builder } from "../engine/builder";
import type { MotionEntry } from "../engine/protocol";
import { Signal } from "../state/signal";

const MILLISECONDS_PER_SECOND = 1000;
/** How far above a moving mesh's line its rider's eye is, in metres. */
const EYE_HEIGHT = 1.2;
const SEAT_DEPTHS = { near: 0.1, far: 20_000 };

interface Pose {
  position: Vector3;
  rotation: Quaternion;
}

export class Playback {
  readonly changed = new Signal();
  time = 0;
  isSeated = false;
  /** The layer that was asked for. The first that moves serves while there is none of that name. */
  wanted = "";

  private lastTick: number | null = null;
  private readonly seat = new PerspectiveCamera(undefined, 1, SEAT_DEPTHS.near, SEAT_DEPTHS.far);

  constructor(private readonly builder: Builder) {}

  get names(): string[] {
    return this.builder.model.layers.filter((layer) => layer.motion).map((layer) => layer.name);
  }

  get name(): string | undefined {
    return this.names.includes(this.wanted) ? this.wanted : this.names[0];
  }

  get isPlaying(): boolean {
    return this.lastTick !== null;
  }

  get duration(): number {
    const motion = this.motionOf(this.name);
    return motion ? (this.builder.model.blobs.doubles(motion.times).at(-1) ?? 0) : 0;
  }

  togglePlaying(): void {
    this.lastTick = this.isPlaying ? null : performance.now();
    this.changed.emit();
  }

  toggleSeat(): void {
    this.isSeated = !this.isSeated;
    this.changed.emit();
  }

  seek(time: number): void {
    this.time = time;
    this.changed.emit();
  }

  /** Moves the time on to now. Call it once a frame. */
  tick(): void {
    if (this.duration === 0) [this.lastTick, this.isSeated] = [null, false];
    if (this.lastTick === null) return;
    const now = performance.now();
    const elapsed = (now - this.lastTick) / MILLISECONDS_PER_SECOND;
    this.lastTick = now;
    this.seek((this.time + elapsed) % this.duration);
  }

  poseOf(name: string | undefined, car = 0): Pose | null {
    const motion = this.motionOf(name);
    if (!motion) return null;
    const { blobs } = this.builder.model;
    const times = blobs.doubles(motion.times);
    const from = Math.max(
      times.findLastIndex((time) => time <= this.time),
      0,
    );
    const to = Math.min(from + 1, times.length - 1);
    const share = MathUtils.clamp(MathUtils.inverseLerp(times[from] ?? 0, times[to] ?? 0, this.time), 0, 1);
    const first = car * times.length;
    const position = (i: number): Vector3 => new Vector3().fromArray(blobs.doubles(motion.positions), 3 * (first + i));
    const rotation = (i: number): Quaternion =>
      new Quaternion().fromArray(blobs.doubles(motion.rotations), 4 * (first + i));
    return { position: position(from).lerp(position(to), share), rotation: rotation(from).slerp(rotation(to), share) };
  }

  /** The rider's own view. A camera looks down its -Z, and a mesh faces +Z. */
  seatLens(aspect: number): PerspectiveCamera | null {
    const [motion, pose] = [this.motionOf(this.name), this.poseOf(this.name)];
    if (!motion || !pose) return null;
    this.seat.position.copy(pose.position);
    this.seat.quaternion.copy(pose.rotation);
    if (motion.parts.length > 0) this.seat.rotateY(Math.PI).translateY(EYE_HEIGHT);
    Object.assign(this.seat, { aspect, fov: motion.fov }).updateProjectionMatrix();
    return this.seat;
  }

  private motionOf(name: string | undefined): MotionEntry | null {
    return this.builder.model.layers.find((layer) => layer.name === name)?.motion ?? null;
  }
}
