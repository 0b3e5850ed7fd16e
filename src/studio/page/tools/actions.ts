// What buttons and keys do to the path and the view. Call these within `Studio.act`.
import { Vector2, Vector3 } from "three";
import { distanceNear, endAt, placeOfEnd } from "../engine/outline";
import { editPath } from "../state/path_edits";
import type { Studio } from "../state/studio";
import { UP } from "../view/camera";
import type { Viewport } from "../view/viewport";
import { canClose } from "./tools";

const NUDGES_IN_A_SQUARE = 10;
const PAN_PIXELS = 60;
const SQUARES_TO_A_NEW_POINT = 5;

export class Actions {
  constructor(
    private readonly studio: Studio,
    private readonly viewport: Viewport,
  ) {}

  /** The pen goes on from an end that is selected. */
  chooseTool(tool: Studio["tool"]): void {
    const { studio } = this;
    if (tool === "select" && studio.target.sketch !== null) studio.letGo();
    const [only, ...more] = studio.selection;
    const isOnOne = tool === "pen" && only !== undefined && more.length === 0;
    studio.tool = tool;
    studio.drawingFrom = isOnOne && studio.outline ? endAt(studio.outline, only) : null;
    studio.preview = null;
  }

  /** Lifts the pen, or if it is lifted drops the selection. */
  finish(): void {
    const { studio } = this;
    const kept = studio.drawingFrom && studio.target.sketch === null ? studio.selection : [];
    studio.letGo();
    studio.selection = kept;
    studio.notice = null;
  }

  selectAll(): void {
    this.studio.selection = this.studio.outline?.points.map((_, index) => index) ?? [];
  }

  selectNext(step: 1 | -1, keepsOthers: boolean): void {
    const { studio } = this;
    const count = studio.outline?.points.length ?? 0;
    if (count === 0) return;
    const next = ((studio.selection.at(-1) ?? (step > 0 ? -1 : 0)) + step + count) % count;
    studio.selection = [...(keepsOthers ? studio.selection.filter((index) => index !== next) : []), next];
  }

  chooseNextPath(step: 1 | -1): void {
    const { studio } = this;
    studio.choosePath((studio.target.item + step + studio.pathCount) % studio.pathCount);
  }

  async editSelection(name: "remove" | "corner" | "smooth"): Promise<void> {
    const { studio } = this;
    if (studio.selection.length === 0) return;
    await editPath(studio, { name, points: studio.selection });
    if (name === "remove") studio.selection = [];
  }

  async toggleClosed(): Promise<void> {
    const { outline } = this.studio;
    if (outline && (outline.closed || canClose(outline)))
      await editPath(this.studio, { name: outline.closed ? "open" : "close" });
    else this.studio.notice = { text: "A path needs three points to close." };
  }

  /** Moves the selection along the world's axis that is nearest to that way on the screen. With none, it pans. */
  async nudge(way: Vector2 | "up" | "down", isLarge: boolean): Promise<void> {
    const { studio } = this;
    const { camera } = this.viewport;
    if (studio.selection.length === 0) {
      if (way instanceof Vector2) camera.pan(way.clone().multiplyScalar(-PAN_PIXELS));
      return;
    }
    const axis = way instanceof Vector2 ? this.axisToward(way) : UP.clone().multiplyScalar(way === "up" ? 1 : -1);
    const step = camera.gridStep / (isLarge || studio.isSnapping ? 1 : NUDGES_IN_A_SQUARE);
    await editPath(studio, { name: "move", points: studio.selection, by: axis.multiplyScalar(step).toArray() });
  }

  /** Drawing from the keyboard: a point halfway to the next from the selected one, or else past the path's end. */
  async addPoint(): Promise<void> {
    const { studio } = this;
    const { outline } = studio;
    if (!outline) return;
    const [line] = outline.lines;
    const index = studio.selection.at(-1) ?? outline.points.length - 1;
    const [from, to] = [outline.points[index], outline.points[index + 1]];
    if (line && from && (to || outline.closed)) {
      const end = to ? distanceNear(line, to.position) : (line.distances.at(-1) ?? 0);
      await editPath(studio, { name: "insert", distance: (distanceNear(line, from.position) + end) / 2 });
      studio.selection = [index + 1];
      return;
    }
    const last = placeOfEnd(outline, "end");
    const before = line?.middle.at(-2);
    const ahead = last && before ? last.clone().sub(before) : new Vector3(1, 0, 0);
    const { camera } = this.viewport;
    const place = last
      ? ahead.setLength(SQUARES_TO_A_NEW_POINT * camera.gridStep).add(last)
      : camera.target.clone().setY(0);
    const takes_width = studio.target.seeksWidth && !last;
    await editPath(studio, { name: "add", position: place.toArray(), at_start: false, takes_width });
    studio.selection = [(studio.outline?.points.length ?? 0) - 1];
  }

  private axisToward(way: Vector2): Vector3 {
    const { camera } = this.viewport;
    const wanted = camera.direction(way.x, -way.y, 0);
    if (camera.view !== "side") wanted.setY(0);
    const sizes = wanted.toArray().map(Math.abs);
    const axis = sizes.indexOf(Math.max(...sizes));
    return new Vector3().setComponent(axis, Math.sign(wanted.getComponent(axis)));
  }
}
