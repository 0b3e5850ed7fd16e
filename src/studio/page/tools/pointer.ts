// Turns the mouse's events into the tools' presses and drags, and into moves of the camera.
import { Vector2 } from "three";
import { abandonGesture } from "../state/path_edits";
import type { Studio } from "../state/studio";
import type { Viewport } from "../view/viewport";
import type { Cursor, Drag } from "./drags";
import type { Tools } from "./tools";

/** A press that moves less than this many pixels is a click. */
const SLOP = 4;
const BUTTONS = { left: 0, right: 2 };
const WHEEL_PIXELS_TO_DOUBLE = 400;
const PIXELS_IN_A_LINE = 32;

export class Pointer {
  /** Where the cursor is, if it is over the view. */
  cursor: Cursor | null = null;

  private isSpaceDown = false;
  private navigate: ((by: Vector2) => void) | null = null;
  private press: { at: Vector2; hasMoved: boolean } | null = null;
  /** This belongs to the queued tasks, which run later than the events that made them. */
  private drag: Drag | null = null;

  constructor(
    private readonly studio: Studio,
    private readonly viewport: Viewport,
    private readonly tools: Tools,
    private readonly surface: HTMLElement,
  ) {
    surface.addEventListener("pointerdown", (event) => this.onDown(event));
    surface.addEventListener("pointermove", (event) => this.onMove(event));
    surface.addEventListener("pointerup", () => this.onUp());
    surface.addEventListener("pointercancel", () => this.cancel());
    surface.addEventListener("pointerleave", () => this.onLeave());
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    surface.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    for (const type of ["keydown", "keyup"] as const) {
      addEventListener(type, (event) => {
        if (event.code === "Space") this.isSpaceDown = type === "keydown";
      });
    }
    addEventListener("blur", () => (this.isSpaceDown = false));
  }

  get isPressed(): boolean {
    return this.press !== null;
  }

  /** Ends the drag, and takes back what it did. */
  cancel(): void {
    this.press = this.navigate = null;
    this.endDrag((drag) => {
      if (drag.gesture) abandonGesture(this.studio, drag.gesture);
    });
  }

  private cursorOf(event: MouseEvent): Cursor {
    const { left, top } = this.surface.getBoundingClientRect();
    return {
      at: new Vector2(event.clientX - left, event.clientY - top),
      shiftKey: event.shiftKey,
      altKey: event.altKey,
    };
  }

  private onDown(event: PointerEvent): void {
    if (this.press || this.navigate || this.viewport.playback.isSeated) return;
    const { studio } = this;
    const { camera } = this.viewport;
    // A field that was being typed in gives its value now, while the selection is still the one that it was for.
    this.surface.focus();
    this.surface.setPointerCapture(event.pointerId);
    const cursor = (this.cursor = this.cursorOf(event));
    if (event.button !== BUTTONS.left || this.isSpaceDown) {
      const orbits = event.button === BUTTONS.right && !event.shiftKey;
      this.navigate = (by) => (orbits ? camera.orbit(by) : camera.pan(by));
      return;
    }
    this.press = { at: cursor.at, hasMoved: false };
    studio.act(async () => {
      studio.isDragging = true;
      studio.notice = null;
      this.drag = await this.tools.press(cursor);
    });
  }

  private onMove(event: PointerEvent): void {
    const last = this.cursor;
    const cursor = (this.cursor = this.cursorOf(event));
    if (this.navigate) {
      if (last && !last.at.equals(cursor.at)) this.navigate(cursor.at.clone().sub(last.at));
    } else if (this.press) {
      this.press.hasMoved ||= cursor.at.distanceTo(this.press.at) >= SLOP;
      if (this.press.hasMoved) this.studio.act(() => this.drag?.move?.(cursor), "drag");
    } else {
      this.studio.act(() => this.tools.hover(cursor), "hover");
    }
  }

  private onUp(): void {
    const { press } = this;
    this.press = this.navigate = null;
    if (press) this.endDrag((drag) => (press.hasMoved ? undefined : drag.click?.()));
  }

  private onLeave(): void {
    this.cursor = null;
    this.studio.act(() => this.tools.hover(null), "hover");
  }

  private onWheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_IN_A_LINE);
    this.viewport.camera.zoom(2 ** (pixels / WHEEL_PIXELS_TO_DOUBLE), this.cursorOf(event).at);
  }

  private endDrag(finish: (drag: Drag) => void | Promise<void>): void {
    this.studio.act(async () => {
      const { drag } = this;
      this.drag = null;
      this.studio.isDragging = false;
      this.tools.drags.feedback = {};
      if (drag) await finish(drag);
    });
  }
}
