// The list of layers: adding, choosing, hiding, reordering and removing them.
import type { JsonObject } from "../documents/json_text";
import { isPathList, type LayerIndex, layersOf, textOf } from "../documents/scene";
import type { Studio } from "../state/studio";
import { type Bind, button, byId, element, Region, listButtons } from "./dom";

/** The keys that give a new layer of each kind something to show. A kind that is not here starts with none. */
function starterKeys(kind: string, hasWidth: boolean, hasTerrain: boolean): JsonObject {
  // A side is measured from the path's edge, or from its middle if it has no width. The sample road is 8 m wide.
  const beside = (metres: number): number => metres + (hasWidth ? 0 : 4);
  const starters: Record<string, JsonObject> = {
    sweep: { name: "road", mesh: "samples/road.obj", fit_width: hasWidth || undefined },
    fence: { panel: "samples/panel.obj", post: "samples/post.obj", side: "both", offset: beside(1) },
    place: { name: "props", mesh: "samples/lamp.obj", spacing: 20, side: "right", offset: beside(2), upright: true },
    scatter: { name: "trees", mesh: "samples/pine.obj", spacing: 7, band: [beside(4), beside(25)], jitter_yaw: 180 },
    extrude: { name: "tube", profile: "circle:0.3", color: "#D2301E" },
    terrain: {
      name: "ground",
      ...(hasTerrain ? {} : { terrain: "samples/hills.png", terrain_size: [200, 1, 200], terrain_origin: [0, -1, 0] }),
      color: "#6E9150",
    },
    animate: { name: "ride", speed: 15, offset: [0, 1.2] },
  };
  return starters[kind] ?? {};
}

export class LayerList {
  private readonly region = new Region(byId("layers", HTMLElement));

  constructor(private readonly studio: Studio) {}

  refresh(): void {
    const rows = layersOf(this.studio.documents.scene).map(
      (keys, index) => [this.studio.nameOfLayer(index), textOf(keys.kind)] as const,
    );
    this.region.show(rows, (bind) => [
      element("header", {}, element("h2", {}, "Layers"), this.adder()),
      element(
        "ul",
        {},
        element("li", {}, this.chooser(bind, null, "Scene", "all layers")),
        ...rows.map(([name, kind], index) => this.row(bind, index, name, kind, rows.length)),
      ),
    ]);
  }

  private adder(): HTMLElement {
    const menu = element("div", { className: "menu", popover: "auto", role: "group", ariaLabel: "Kinds of layer" });
    for (const { name, summary } of this.studio.catalogue.kinds) {
      const add = (): void => {
        menu.hidePopover();
        this.studio.act(() => this.add(name));
      };
      const item = button("", add, { className: "chooser", ariaLabel: name });
      item.append(element("span", {}, name), element("small", {}, summary));
      menu.append(item);
    }
    const opener = element("button", { type: "button", ariaLabel: "Add a layer", popoverTargetElement: menu }, "Add…");
    opener.onclick = () => (menu.style.top = `${opener.getBoundingClientRect().bottom}px`);
    return element("div", {}, opener, menu);
  }

  private add(kind: string): void {
    const { studio } = this;
    const before = layersOf(studio.documents.scene);
    const { name: usualName, ...keys } = starterKeys(
      kind,
      studio.outline?.points.some((point) => point.width) === true || studio.documents.scene?.width !== undefined,
      Boolean(studio.documents.scene?.terrain),
    );
    const taken = before.map((_, index) => studio.nameOfLayer(index));
    const stem = textOf(usualName) || kind;
    let name = stem;
    for (let number = 2; taken.includes(name); ++number) name = `${stem}_${number}`;
    // With no path at the top level, the layer follows the one that is in view.
    const path =
      studio.documents.scene?.path === undefined ? (before[studio.pathLayer ?? 0]?.path ?? { points: [] }) : undefined;
    // An animation follows only one path of a list.
    const select =
      kind === "animate" && isPathList(path ?? studio.documents.scene?.path) ? studio.target.item : undefined;
    this.changeList((layers) => layers.push({ kind, name, path, select, ...keys }));
    studio.chooseLayer(before.length);
  }

  private changeList(change: (layers: JsonObject[]) => void): void {
    this.studio.editScene((scene) => {
      const layers = layersOf(scene);
      change(layers);
      scene.layers = layers;
    });
  }

  private chooser(bind: Bind, layer: LayerIndex, name: string, kind: string): HTMLElement {
    const { studio } = this;
    const made = button("", () => studio.act(() => studio.chooseLayer(layer)), {
      className: "chooser",
      ariaLabel: name,
    });
    made.append(element("span", {}, name), element("small", {}, kind));
    bind(() => (made.ariaCurrent = String(studio.layer === layer)));
    return made;
  }

  private row(bind: Bind, index: number, name: string, kind: string, count: number): HTMLElement {
    const { studio } = this;
    const shows = element("input", {
      type: "checkbox",
      ariaLabel: `Show ${name}`,
      title: "Show it here. A hidden layer is still built.",
    });
    shows.onchange = () => {
      if (!studio.hidden.delete(name)) studio.hidden.add(name);
      studio.changed.emit();
    };
    bind(() => (shows.checked = !studio.hidden.has(name)));
    const move = (to: number): void =>
      studio.act(() => {
        this.changeList((layers) => layers.splice(to, 0, ...layers.splice(index, 1)));
        studio.chooseLayer(to);
      });
    const remove = (): void =>
      studio.act(() => {
        this.changeList((layers) => layers.splice(index, 1));
        studio.layer =
          studio.layer === null || studio.layer === index ? null : studio.layer - Number(studio.layer > index);
        studio.letGo();
      });
    const buttons = listButtons(name, index, count, move, remove);
    return element("li", {}, this.chooser(bind, index, name, kind), ...buttons, shows);
  }
}
