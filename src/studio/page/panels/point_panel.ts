// The selected points' values as typed numbers, and what can be done to the whole path.
import { sourceOfPath } from "../documents/scene";
import type { PathPoint } from "../engine/outline";
import type { Operation, Pair } from "../engine/protocol";
import { offerToFitWidth, USUAL_WIDTH } from "../state/offers";
import { canDeletePath, deletePath, editPath } from "../state/path_edits";
import type { Studio } from "../state/studio";
import type { Task } from "../state/task_queue";
import type { Actions } from "../tools/actions";
import { type Bind, button, byId, element, field, Region, setText, textInput } from "./dom";
import { shown, typedNumbers } from "./numbers";

interface PointValue {
  label: string;
  help: string;
  text(point: PathPoint): string;
  /** Whether the point itself gives the value. One that it does not give is shown faintly. */
  isOwn?(point: PathPoint): boolean;
  operation(points: number[], text: string): Operation;
}

/** Two equal numbers are shown as one, multiplied by `factor`. */
function pairText([first, second]: Pair, factor: number): string {
  return first === second ? shown(first * factor) : `${shown(first)}, ${shown(second)}`;
}

function typedPair(label: string, text: string, factor: number): Pair | null {
  if (text === "") return null;
  const [first, second] = typedNumbers(label, text, 2);
  return second === undefined ? [first / factor, first / factor] : [first, second];
}

function coordinate(label: string, axis: "x" | "y" | "z"): PointValue {
  return {
    label,
    help: "Metres",
    text: (point) => shown(point.position[axis]),
    operation: (points, text) => ({ name: "place", points, axis, value: typedNumbers(label, text)[0] }),
  };
}

const HEIGHT = coordinate("Height", "y");
const WIDTH: PointValue = {
  label: "Width",
  help: "Metres in all, or to the left and to the right",
  text: ({ width }) => (width ? pairText(width, 2) : ""),
  isOwn: (point) => point.owns.width,
  operation: (points, text) => ({
    name: "set",
    points,
    key: "width",
    value: typedPair("Width", text, 2),
    beside: text ? USUAL_WIDTH : undefined,
  }),
};
const VALUES: PointValue[] = [
  coordinate("X", "x"),
  HEIGHT,
  coordinate("Z", "z"),
  {
    label: "Roll",
    help: "Degrees. Positive raises the left side",
    text: (point) => shown(point.roll),
    isOwn: (point) => point.owns.roll,
    operation: (points, text) => ({
      name: "set",
      points,
      key: "roll",
      value: text ? typedNumbers("Roll", text)[0] : null,
    }),
  },
  WIDTH,
  {
    label: "Scale",
    help: "Of the cross-section: one factor, or across and up",
    text: (point) => pairText(point.scale, 1),
    isOwn: (point) => point.owns.scale,
    operation: (points, text) => ({ name: "set", points, key: "scale", value: typedPair("Scale", text, 1) }),
  },
  {
    label: "Key time",
    help: "Seconds, for a camera path that is timed by its points",
    text: ({ time }) => (time === null ? "" : shown(time)),
    operation: (points, text) => ({
      name: "set",
      points,
      key: "time",
      value: text ? typedNumbers("Key time", text)[0] : null,
    }),
  },
  {
    label: "Landmark",
    help: "A name for this place, which a distance may use so that it moves with the point",
    text: ({ names }) => names.join(", "),
    operation: (points, text) => ({
      name: "set",
      points,
      key: "name",
      value: text.split(",").flatMap((name) => name.trim() || []),
    }),
  },
];

export class PointPanel {
  private readonly pointRegion = new Region(byId("point", HTMLElement));
  private readonly pathRegion = new Region(byId("path", HTMLElement));

  constructor(
    private readonly studio: Studio,
    private readonly actions: Actions,
  ) {}

  refresh(): void {
    this.pointRegion.show(null, (bind) => this.pointForm(bind));
    this.pathRegion.show(null, (bind) => this.pathButtons(bind));
  }

  private selected(): PathPoint[] {
    return this.studio.selection.flatMap((index) => this.studio.outline?.points[index] ?? []);
  }

  private taskButton(label: string, title: string, task: Task): HTMLButtonElement {
    return button(label, () => this.studio.act(task), { title });
  }

  private pointForm(bind: Bind): HTMLElement[] {
    const { studio, actions } = this;
    const title = element("h2");
    const buttons = element(
      "div",
      { className: "buttons" },
      this.taskButton("Corner", "Make a sharp corner, with no handles", () => actions.editSelection("corner")),
      this.taskButton("Smooth", "Bring the handles into line", () => actions.editSelection("smooth")),
      this.taskButton("Remove", "Remove the selected points", () => actions.editSelection("remove")),
    );
    const form = element(
      "fieldset",
      { ariaLabel: "The selected points" },
      ...VALUES.map((value) => this.valueField(bind, value)),
      buttons,
    );
    bind(() => {
      const { length } = studio.selection;
      setText(title, ["No point selected", `Point ${studio.selection[0] ?? ""}`][length] ?? `${length} points`);
      form.disabled = length === 0;
    });
    return [element("header", {}, title), form];
  }

  private valueField(bind: Bind, value: PointValue): HTMLElement {
    const { studio } = this;
    /** What the selected points agree on. Null if they differ. */
    const common = (): string | null => {
      const texts = new Set(this.selected().map((point) => value.text(point)));
      return texts.size > 1 ? null : ([...texts][0] ?? "");
    };
    const isOwn = (): boolean => this.selected().every((point) => value.isOwn?.(point) ?? true);
    const enter = async (text: string): Promise<void> => {
      await editPath(studio, value.operation(studio.selection, text));
      if (value === WIDTH && text) offerToFitWidth(studio);
    };
    const input = textInput(
      bind,
      () => (isOwn() ? (common() ?? "") : ""),
      (text) => studio.act(() => enter(text)),
    );
    bind(() => {
      input.placeholder = common() ?? "mixed";
      input.disabled = value === HEIGHT && Boolean(studio.outline?.ground?.sets_height);
      input.title = input.disabled ? "The terrain sets the height" : value.help;
    });
    return field(value.label, input);
  }

  private pathButtons(bind: Bind): HTMLElement[] {
    const { studio } = this;
    const [title, source] = [element("h2"), element("small")];
    const close = this.taskButton("Close", "Join or part the ends", () => this.actions.toggleClosed());
    const reverse = this.taskButton("Reverse", "Travel the other way", async () => {
      await editPath(studio, { name: "reverse" });
      studio.letGo();
    });
    const bake = this.taskButton("To points", "Turn pieces and B-spline controls into points with handles", () =>
      editPath(studio, { name: "bake" }),
    );
    const toFile = this.taskButton("To file", "Keep the path in a path file of its own", () =>
      editPath(studio, { name: "keep" }, undefined, true),
    );
    const remove = this.taskButton("Delete path", "Take this path out of the scene's list", () => deletePath(studio));
    bind(() => {
      const { outline, pathList, target } = studio;
      const isListed = pathList !== null || target.sketch !== null;
      setText(title, target.sketch !== null ? "New path" : isListed ? `Path ${target.item}` : "Path");
      const place = sourceOfPath(studio.documents.scene, studio.pathLayer);
      setText(source, typeof place === "string" && !isListed ? place : "in the scene");
      setText(close, outline?.closed ? "Open" : "Close");
      close.disabled = reverse.disabled = !outline?.lines.length;
      bake.disabled = !outline || (outline.piece_count === 0 && !outline.has_controls);
      toFile.disabled = !outline || (typeof place === "string" && !outline.is_foreign);
      remove.disabled = !canDeletePath(studio);
      [toFile.hidden, remove.hidden] = [isListed, !isListed];
    });
    return [
      element("header", {}, title, source),
      element("div", { className: "buttons pairs" }, close, reverse, bake, toFile, remove),
    ];
  }
}
