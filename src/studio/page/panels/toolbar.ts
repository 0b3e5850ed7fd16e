// The bar of tools along the top, the bar that plays a ride, and the figures along the bottom.
import type { PathOutline } from "../engine/outline";
import type { Studio } from "../state/studio";
import type { Command, Commands } from "../tools/commands";
import type { Viewport } from "../view/viewport";
import { type Bind, button, byId, choice, element, Region, setText } from "./dom";
import { shown } from "./numbers";

function hintForPen({ closed, lines, others }: PathOutline, isDrawing: boolean): string {
  if (isDrawing || lines.length === 0) {
    return others.length > 0
      ? "Click for a corner, drag for a curve. Begin or end on a road for a junction."
      : "Click for a corner, drag for a curve. Click the first point to close, or press Esc.";
  }
  return closed
    ? "Click the line to insert a point, or a point to remove it."
    : "Click an end to draw on, the line to insert a point, or a point to remove it.";
}

function hintFor({ outline, tool, drawingFrom, selection }: Studio): string {
  if (!outline) return "";
  if (outline.lines.length > 1) return "This layer has several paths. To edit one, give its name or index in Select.";
  if (tool === "pen") return hintForPen(outline, drawingFrom !== null);
  if (selection.length === 0 && outline.others.length > 0) return "Click a point, or another path to edit that.";
  return selection.length > 0
    ? "Drag a point, a handle or a knob. Shift constrains, and Alt breaks a handle."
    : "Click a point, or drag a box round several. Right-drag orbits, and middle-drag pans.";
}

export class Bars {
  private readonly top = new Region(byId("toolbar", HTMLElement));
  private readonly transport = new Region(byId("transport", HTMLElement));
  private readonly status = new Region(byId("status", HTMLElement));

  constructor(
    private readonly studio: Studio,
    private readonly viewport: Viewport,
    private readonly commands: Commands,
  ) {}

  refresh(): void {
    const { names } = this.viewport.playback;
    this.top.show(null, (bind) => this.toolbar(bind));
    this.transport.root.hidden = names.length === 0;
    this.transport.show(names, (bind) => this.player(bind, names));
    this.status.show(null, (bind) => this.figures(bind));
    const { outline } = this.studio;
    byId("welcome", HTMLElement).hidden =
      outline?.lines.length !== 0 || outline.points.length + outline.others.length > 0;
  }

  private buttonFor(bind: Bind, command: Command): HTMLButtonElement {
    const run = (): void => this.studio.act(() => command.run({ key: "", shiftKey: false }));
    const made = button(command.label, run, { title: `${command.label} (${command.keys[0] ?? ""})` });
    bind(() => {
      made.ariaPressed = command.isOn ? String(command.isOn()) : null;
      made.disabled = !(command.isEnabled?.() ?? true);
    });
    return made;
  }

  private toolbar(bind: Bind): HTMLElement[] {
    const { documents } = this.studio;
    const group = (ariaLabel: string, ...names: (keyof Commands)[]): HTMLElement =>
      element(
        "div",
        { className: "group", role: "group", ariaLabel },
        ...names.map((name) => this.buttonFor(bind, this.commands[name])),
      );
    const name = element("h1");
    const state = element("span", { id: "save-state", role: "status" });
    bind(() => {
      const { scene, is_lone_path } = documents.start;
      const unsaved = documents.unsaved();
      const path = documents.scene?.path;
      const showsPath = is_lone_path && !unsaved.includes(scene) && !documents.onDisk.get(scene)?.version;
      const title = showsPath && typeof path === "string" ? path : scene;
      setText(name, title);
      setText(state, unsaved.length > 0 ? "unsaved" : "");
      state.title = unsaved.join(", ");
      document.title = `${unsaved.length > 0 ? "• " : ""}${title} – splinecast`;
    });
    return [
      element("div", { className: "title" }, name, state),
      group("Tool", "pen", "select", "newPath"),
      group("View", "plan", "side", "perspective"),
      group("Aids", "frame", "snap"),
      group("History", "undo", "redo"),
      group("File", "save", "export", "keys"),
    ];
  }

  private player(bind: Bind, names: string[]): HTMLElement[] {
    const { playback } = this.viewport;
    const which = element(
      "select",
      { ariaLabel: "Animation", hidden: names.length < 2 },
      ...names.map((name) => choice(name)),
    );
    which.onchange = () => {
      playback.wanted = which.value;
      playback.seek(0);
    };
    const time = element("input", { type: "range", min: "0", step: "0.01", ariaLabel: "Time" });
    time.oninput = () => playback.seek(time.valueAsNumber);
    const clock = element("span", { className: "clock" });
    bind(() => {
      which.value = playback.name ?? "";
      time.max = String(playback.duration);
      time.valueAsNumber = playback.time;
      setText(clock, `${Math.min(playback.time, playback.duration).toFixed(1)} / ${playback.duration.toFixed(1)} s`);
    });
    return [this.buttonFor(bind, this.commands.play), which, time, clock, this.buttonFor(bind, this.commands.seat)];
  }

  private figures(bind: Bind): HTMLElement[] {
    const { studio } = this;
    const figure = (id: string, label: string, value: () => string): HTMLElement => {
      const text = element("b", { id });
      bind(() => setText(text, value()));
      return element("span", {}, `${label} `, text);
    };
    const metres = (value: number | null | undefined): string => (value ? `${value.toFixed(1)} m` : "–");
    const hint = element("span", { className: "hint" });
    bind(() => setText(hint, hintFor(studio)));
    return [
      figure("length", "Length", () => metres(studio.outline?.length)),
      figure("radius", "Tightest radius", () => metres(studio.outline?.radius)),
      figure("triangles", "Triangles", () => studio.builder.model.triangles.toLocaleString("en")),
      figure("grid", "Grid", () => `${shown(this.viewport.camera.gridStep)} m`),
      hint,
    ];
  }
}
