// Puts the page's parts together, and refreshes them once a frame when something has changed.
import { Vector3 } from "three";
import { keepWork } from "./documents/recovery";
import type { Triple } from "./engine/protocol";
import { ExportDialog, showKeys } from "./panels/dialogs";
import { byId } from "./panels/dom";
import { LayerList } from "./panels/layer_list";
import { Messages } from "./panels/messages";
import { OptionForm } from "./panels/option_form";
import { PiecePanel } from "./panels/piece_panel";
import { PointPanel } from "./panels/point_panel";
import { Bars } from "./panels/toolbar";
import type { Studio } from "./state/studio";
import { Actions } from "./tools/actions";
import { makeCommands } from "./tools/commands";
import { type Grip, gripsOf } from "./tools/grips";
import { keepFocusOn, listenToKeys } from "./tools/keyboard";
import { Pointer } from "./tools/pointer";
import { Tools } from "./tools/tools";
import { Overlay } from "./view/overlay";
import { Viewport } from "./view/viewport";

export class Page {
  readonly viewport: Viewport;

  private readonly overlay: Overlay;
  private readonly panels: { refresh(): void }[];
  private frame: number | null = null;
  private keptState = "";
  private keptTexts: unknown;
  private isFramed = false;

  constructor(readonly studio: Studio) {
    const surface = byId("overlay", HTMLCanvasElement);
    const viewport = new Viewport(studio, byId("model", HTMLCanvasElement), () => this.refreshSoon());
    const form = new OptionForm(studio);
    const pieces = new PiecePanel(studio, viewport);
    const messages = new Messages(studio, viewport, form, pieces);
    const tools = new Tools(studio, viewport, (index) => messages.goToWarning(index));
    const pointer = new Pointer(studio, viewport, tools, surface);
    const actions = new Actions(studio, viewport);
    const exporter = new ExportDialog(studio);
    const commands = makeCommands(studio, viewport, actions, {
      showExport: () => exporter.show(),
      showKeys: () => showKeys(Object.values(commands)),
    });
    listenToKeys(studio, commands, pointer);
    keepFocusOn(surface);
    this.viewport = viewport;
    this.overlay = new Overlay(studio, viewport, tools, pointer, surface);
    const bars = new Bars(studio, viewport, commands);
    this.panels = [bars, new LayerList(studio), form, new PointPanel(studio, actions), pieces, messages];
    studio.changed.listen(() => this.onChange());
    surface.addEventListener("pointerdown", () => (this.isFramed = true));
    surface.focus();
  }

  /** Whether every action so far has been carried out, built and drawn. The tests wait for this. */
  get isSettled(): boolean {
    return !this.studio.isBusy && this.frame === null && this.isFramed;
  }

  /** What can be clicked in the view, and where a place in the world is on it. The tests aim the mouse by these. */
  grips(): Grip[] {
    return gripsOf(this.studio, this.viewport.camera);
  }

  toScreen(place: Triple): number[] | undefined {
    return this.viewport.camera.toScreen(new Vector3(...place))?.toArray();
  }

  private onChange(): void {
    const { documents, isDragging, stranded } = this.studio;
    const state = JSON.stringify([stranded.size, [...documents.onDisk].map(([name, { version }]) => [name, version])]);
    if (!isDragging && (documents.texts !== this.keptTexts || state !== this.keptState)) {
      [this.keptTexts, this.keptState] = [documents.texts, state];
      if (!keepWork(documents, stranded))
        this.studio.notice = { text: "These edits are too large to outlive a reload. Save soon." };
    }
    this.refreshSoon();
  }

  private refreshSoon(): void {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      this.refresh();
    });
  }

  private refresh(): void {
    const { studio, viewport } = this;
    // The first view is framed once the first build is in, unless the user has begun to work by then.
    if (!this.isFramed && studio.builder.hasAnswered) {
      this.isFramed = true;
      viewport.frameAll();
    }
    viewport.draw();
    this.overlay.draw();
    // While an action is under way, a field would flick back to its old value.
    if (!studio.isActing) for (const panel of this.panels) panel.refresh();
  }
}
