export type Task = () => void | Promise<void>;

/**
 * Runs the user's actions one at a time, in order. Most wait for the engine, and each must see what the last one did,
 * however fast the clicks come.
 */
export class TaskQueue {
  private readonly waiting: { task: Task; kind: string | undefined }[] = [];
  private running: { kind: string | undefined } | undefined;

  /** `run` carries out one task, and must not throw. */
  constructor(private readonly run: (task: Task) => Promise<void>) {}

  get isBusy(): boolean {
    return this.running !== undefined;
  }

  /** Whether a task is running that is not one of a stream, such as the mouse's moves. */
  get isInOneOff(): boolean {
    return this.running !== undefined && this.running.kind === undefined;
  }

  /** A task with a `kind` replaces the last one waiting if that is of its kind, as one mouse move does another. */
  add(task: Task, kind?: string): void {
    if (kind !== undefined && this.waiting.at(-1)?.kind === kind) this.waiting.pop();
    this.waiting.push({ task, kind });
    if (!this.running) void this.drain();
  }

  private async drain(): Promise<void> {
    for (let next = this.waiting.shift(); next; next = this.waiting.shift()) {
      this.running = next;
      await this.run(next.task);
    }
    this.running = undefined;
  }
}
