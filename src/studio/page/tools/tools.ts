// What a press means for the pen and for the select tool.
import { type End, endAt, indexOfLeast, type PathOutline, type PathPoint } from "../engine/outline";
import { editPath, previewPath } from "../state/path_edits";
import type { Studio } from "../state/studio";
import type { Viewport } from "../view/viewport";
import { type Cursor, type Drag, Drags } from "./drags";
import { type Grip, gripAt, gripsOf, type SpanPlace, spanAt } from "./grips";
import { landingAt } from "./landing";

const LEAST_POINTS_TO_CLOSE = 3;

export function canClose(outline: PathOutline): boolean {
  return outline.piece_count > 0 || outline.points.length >= LEAST_POINTS_TO_CLOSE;
}

export class Tools {
  readonly drags: Drags;
  /** The grip under the cursor, and what a click there would do, in words. */
  hovered: { grip: Grip | undefined; action: string } = { grip: undefined, action: "" };

  constructor(
    private readonly studio: Studio,
    private readonly viewport: Viewport,
    private readonly goToWarning: (index: number) => void,
  ) {
    this.drags = new Drags(studio, viewport);
  }

  async hover(cursor: Cursor | null): Promise<void> {
    const { studio } = this;
    const grip = cursor ? this.gripUnder(cursor) : undefined;
    const span = cursor && !grip ? this.spanUnder(cursor) : null;
    const isFree = cursor && !grip && !span;
    const landing = isFree && studio.tool === "pen" ? this.drags.landingUnder(cursor) : null;
    const isOnOther = isFree && studio.tool === "select" && this.otherPathUnder(cursor) !== undefined;
    this.hovered = { grip, action: grip ? this.actionOn(grip) : isOnOther ? "edit this path" : "" };
    this.drags.feedback = span ? { insertion: span.at } : landing ? { landing } : {};
    const end = studio.tool === "pen" ? studio.drawingFrom : null;
    if (end && grip && this.closesAt(grip)) {
      await previewPath(studio, { name: "close" });
    } else if (end && isFree) {
      const position = this.drags.penPlace(cursor, end).toArray();
      await previewPath(studio, { name: "add", position, at_start: end === "start", onto: landing?.onto });
    } else {
      studio.preview = null;
    }
  }

  async press(cursor: Cursor): Promise<Drag> {
    const { studio } = this;
    const { outline } = studio;
    const grip = this.gripUnder(cursor);
    this.hovered = { grip: undefined, action: "" };
    this.drags.feedback = {};
    if (grip) return this.pressGrip(grip, cursor);
    if (!outline || studio.tool === "select") return this.pressToSelect(cursor);
    const span = this.spanUnder(cursor);
    if (span) return this.insert(span, cursor);
    const end = outline.lines.length === 0 ? "end" : studio.drawingFrom;
    if (end) return this.drags.addPoint(cursor, end);
    if (this.drags.landingUnder(cursor)) {
      await studio.beginPath();
      return this.drags.addPoint(cursor, "end");
    }
    studio.notice = {
      text: outline.closed
        ? "The path is closed. Click the line to insert a point, or open the path to draw on."
        : "Click either end of the path to draw on from there.",
      offer: { label: "Begin a new path", task: () => studio.beginPath() },
    };
    return {};
  }

  /** A drag selects points, and a click on another path of the list turns to that. */
  private pressToSelect(cursor: Cursor): Drag {
    const item = this.otherPathUnder(cursor);
    const drag = this.drags.selectWithin(cursor);
    return item === undefined ? drag : { ...drag, click: () => this.studio.choosePath(item) };
  }

  private otherPathUnder({ at }: Cursor): number | undefined {
    const { outline } = this.studio;
    const { camera } = this.viewport;
    return outline && !spanAt(outline, camera, at) ? landingAt(outline, camera, at)?.onto.item : undefined;
  }

  private gripUnder(cursor: Cursor): Grip | undefined {
    return gripAt(gripsOf(this.studio, this.viewport.camera), cursor.at);
  }

  private spanUnder(cursor: Cursor): SpanPlace | null {
    const { outline, tool } = this.studio;
    return outline && tool === "pen" ? spanAt(outline, this.viewport.camera, cursor.at) : null;
  }

  private endOf(grip: Grip): End | null {
    if (grip.kind === "end") return grip.end;
    return grip.kind === "point" && this.studio.outline ? endAt(this.studio.outline, grip.index) : null;
  }

  private closesAt(grip: Grip): boolean {
    const { outline, drawingFrom, tool } = this.studio;
    const end = this.endOf(grip);
    return tool === "pen" && !!outline && !!drawingFrom && !!end && end !== drawingFrom && canClose(outline);
  }

  private actionOn(grip: Grip): string {
    if (grip.kind === "knob") return grip.name;
    if (grip.kind === "warning") return this.studio.builder.model.warnings[grip.index]?.kind ?? "";
    if (this.studio.tool !== "pen" || grip.kind === "handle") return "";
    if (this.closesAt(grip)) return "close";
    const end = this.endOf(grip);
    if (end) return end === this.studio.drawingFrom ? "" : "draw on";
    return "remove";
  }

  private async pressGrip(grip: Grip, cursor: Cursor): Promise<Drag> {
    if (grip.kind === "knob") return this.drags.slideKnob(cursor, grip);
    if (grip.kind === "warning") return { click: () => this.goToWarning(grip.index) };
    if (this.closesAt(grip) && !cursor.altKey) return this.close(grip, cursor);
    if (grip.kind === "end") return { click: () => this.drawFrom(grip.end) };
    const point = this.studio.outline?.points[grip.index];
    if (!point) return {};
    return grip.kind === "handle"
      ? this.drags.moveHandle(cursor, point, grip.index, grip.side)
      : this.pressPoint(grip.index, point, cursor);
  }

  private pressPoint(index: number, point: PathPoint, cursor: Cursor): Drag {
    const { studio } = this;
    if (cursor.altKey) {
      studio.selection = [index];
      const click = (): Promise<void> =>
        editPath(studio, { name: point.isCorner ? "smooth" : "corner", points: [index] });
      return { ...this.drags.pullHandles(cursor, point, index), click };
    }
    const before = studio.selection;
    const others = before.filter((other) => other !== index);
    const points = before.includes(index) || cursor.shiftKey ? [...others, index] : [index];
    const click = async (): Promise<void> => {
      const end = studio.outline && endAt(studio.outline, index);
      studio.selection = cursor.shiftKey ? (before.includes(index) ? others : points) : [index];
      if (studio.tool !== "pen" || cursor.shiftKey) return;
      if (end) {
        this.drawFrom(end);
        return;
      }
      await editPath(studio, { name: "remove", points: [index] });
      studio.selection = [];
    };
    return { ...this.drags.movePoints(cursor, point, points), click };
  }

  private drawFrom(end: End): void {
    this.studio.tool = "pen";
    this.studio.drawingFrom = end;
  }

  /** A drag from the closing point shapes its handles, within the same step of the history. */
  private async close(grip: Grip, cursor: Cursor): Promise<Drag> {
    const { studio } = this;
    const sign = studio.drawingFrom === "end" ? 1 : -1;
    const gesture = this.drags.begin();
    await editPath(studio, { name: "close" }, gesture);
    const point = grip.kind === "point" ? studio.outline?.points[grip.index] : undefined;
    if (grip.kind !== "point" || !point) return { gesture };
    studio.selection = [grip.index];
    return this.continuing(gesture, this.drags.pullHandles(cursor, point, grip.index, sign));
  }

  /** A drag from the line moves the new point, within the same step of the history. */
  private async insert(span: SpanPlace, cursor: Cursor): Promise<Drag> {
    const { studio } = this;
    const gesture = this.drags.begin();
    await editPath(studio, { name: "insert", distance: span.distance }, gesture);
    const points = studio.outline?.points ?? [];
    const index = indexOfLeast(points.map((point) => point.position.distanceTo(span.position)));
    const point = points[index];
    studio.selection = [index];
    return point ? this.continuing(gesture, this.drags.movePoints(cursor, point, [index])) : { gesture };
  }

  private continuing(first: Drag["gesture"], drag: Drag): Drag {
    if (first && drag.gesture) drag.gesture.step = first.step;
    return drag;
  }
}
