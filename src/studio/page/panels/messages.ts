// What the page has to tell: the build's error, warnings and notes, a passing notice, and banners that need an answer.
import { Vector3 } from "three";
import { layersOf } from "../documents/scene";
import type { Fault } from "../engine/protocol";
import { fieldOf, keyNamedIn, type PieceField, pieceFieldOf } from "../state/faults";
import type { Notice, Studio } from "../state/studio";
import type { Task } from "../state/task_queue";
import type { Viewport } from "../view/viewport";
import { type Bind, button, byId, element, Region, setText } from "./dom";
import type { OptionForm } from "./option_form";
import type { PiecePanel } from "./piece_panel";
import { labelOf, withLabels } from "./wording";

const NOTICE_MILLISECONDS = 8000;
const SPAN_ABOUT_A_WARNING = 30;

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: name.split("/").at(-1) ?? name }).click();
  URL.revokeObjectURL(href);
}

/** A message begins with its file and key, which the page gives in its own words. */
function withoutPlace({ file, key, message }: Fault): string {
  const placeEnd = `${key || file}: `;
  const index = message.indexOf(placeEnd);
  return index < 0 ? message : message.slice(index + placeEnd.length);
}

export class Messages {
  private readonly problems = new Region(byId("problems", HTMLElement));
  private readonly banners = new Region(byId("banners", HTMLElement));
  private readonly toast = new Region(byId("notice", HTMLElement));
  private timed: Notice | null = null;
  private isListOpen = true;

  constructor(
    private readonly studio: Studio,
    private readonly viewport: Viewport,
    private readonly form: OptionForm,
    private readonly pieces: PiecePanel,
  ) {}

  refresh(): void {
    const { studio } = this;
    const { warnings, notes } = studio.builder.model;
    const conflicts = [...studio.disk.conflicts.keys()];
    this.problems.show([this.faultText() !== "", warnings.length, notes.length], (bind) => this.problemList(bind));
    this.banners.show([studio.isServerLost, conflicts, studio.stranded.size], () => [
      ...(studio.isServerLost ? [this.lostBanner()] : []),
      ...[...studio.stranded].map(([name, text]) => this.strandedBanner(name, text)),
      ...conflicts.map((name) => this.conflictBanner(name)),
    ]);
    this.showNotice(studio.notice);
  }

  /** Frames the warning's stretch, or if it has none shows the option that it names. Call it within `Studio.act`. */
  goToWarning(index: number): void {
    const { studio } = this;
    const warning = studio.builder.model.warnings[index];
    if (!warning) return;
    const found = studio.builder.model.names.indexOf(warning.layer);
    const layer = found >= 0 && found < layersOf(studio.documents.scene).length ? found : null;
    if (warning.places.length > 0) {
      studio.chooseLayer(layer);
      this.viewport.camera.frame(
        warning.places.map((place) => new Vector3(...place)),
        SPAN_ABOUT_A_WARNING,
      );
      return;
    }
    const flags = warning.message.slice(Math.max(warning.message.indexOf("--"), 0));
    this.form.goTo({ layer, key: keyNamedIn(flags, studio.documents.scene, layer, studio.catalogue.options) });
  }

  /** The field that has the error, if it is in a track piece of the path that is being edited. */
  private faultyPiece(): PieceField | undefined {
    const { pathFault } = this.studio;
    return pathFault ? pieceFieldOf(pathFault) : undefined;
  }

  private faultText(): string {
    const { studio } = this;
    const { options } = studio.catalogue;
    const piece = this.faultyPiece();
    if (piece && studio.pathFault) {
      return `Piece ${piece.index + 1} › ${labelOf(piece.key)}: ${withoutPlace(studio.pathFault)}`;
    }
    const fault = studio.builder.fault ?? studio.pathFault;
    if (!fault) return "";
    const { layer, key } = fieldOf(fault, studio);
    const owner = layer === null ? "Scene" : studio.nameOfLayer(layer);
    const isOwnPlace =
      fault.file === studio.documents.start.scene && /^(layers\[\d+\]( \('.*'\))?\.?)?\w*$/.test(fault.key);
    const problem = withLabels(isOwnPlace ? withoutPlace(fault) : fault.message, options);
    return `${owner}${key ? ` › ${labelOf(key)}` : ""}: ${problem}`;
  }

  private goToFault(): void {
    const { studio } = this;
    const piece = this.faultyPiece();
    const fault = studio.builder.fault ?? studio.pathFault;
    if (piece) this.pieces.goTo(piece);
    else if (fault) this.form.goTo(fieldOf(fault, studio));
  }

  private problemList(bind: Bind): HTMLElement[] {
    const { studio } = this;
    const { builder } = studio;
    const entry = (className: string, text: () => string, task?: Task): HTMLElement => {
      const made = task ? button("", () => studio.act(task), { className }) : element("p", { className });
      bind(() => setText(made, text()));
      return made;
    };
    const fault = this.faultText()
      ? [
          entry(
            "error",
            () => this.faultText(),
            () => this.goToFault(),
          ),
        ]
      : [];
    const { warnings, notes } = builder.model;
    if (warnings.length + notes.length === 0) return fault;
    const counted = (count: number, noun: string): string[] =>
      count > 0 ? [`${count} ${noun}${count > 1 ? "s" : ""}`] : [];
    const summary = element("summary");
    bind(() =>
      setText(
        summary,
        [...counted(builder.model.warning_count, "warning"), ...counted(notes.length, "note")].join(", "),
      ),
    );
    const items = element(
      "div",
      {},
      ...warnings.map((_, i) =>
        entry(
          "warning",
          () => withLabels(builder.model.warnings[i]?.message ?? "", studio.catalogue.options),
          () => this.goToWarning(i),
        ),
      ),
      ...notes.map((_, i) => entry("note", () => withLabels(builder.model.notes[i] ?? "", studio.catalogue.options))),
    );
    const details = element("details", { open: this.isListOpen && warnings.length > 0 }, summary, items);
    summary.addEventListener("click", () => (this.isListOpen = !details.open));
    return [...fault, details];
  }

  private lostBanner(): HTMLElement {
    const { documents } = this.studio;
    const text =
      "The studio's server is not answering, and your edits are kept in this tab. " +
      `Start it again with --port ${location.port}, and open its new address here.`;
    const keep = (): void => documents.unsaved().forEach((name) => download(name, documents.texts.get(name) ?? ""));
    return element("div", { className: "banner lost" }, element("span", {}, text), button("Download the edits", keep));
  }

  private strandedBanner(name: string, text: string): HTMLElement {
    const discard = (): void => {
      this.studio.stranded.delete(name);
      this.studio.changed.emit();
    };
    return element(
      "div",
      { className: "banner" },
      element("span", {}, `You had unsaved edits to ${name}, which is not part of this scene.`),
      button("Download them", () => download(name, text)),
      button("Discard them", discard),
    );
  }

  private conflictBanner(name: string): HTMLElement {
    const { studio } = this;
    const answer = (label: string, settle: () => void): HTMLElement =>
      button(label, () =>
        studio.act(() => {
          studio.notice = null;
          settle();
        }),
      );
    return element(
      "div",
      { className: "banner" },
      element("span", {}, `${name} has changed on disk, and you have unsaved edits to it.`),
      answer("Load theirs", () => studio.disk.takeTheirs(name)),
      answer("Keep mine", () => studio.disk.keepMine(name)),
    );
  }

  /** A notice goes by itself, unless it is an error or has an offer. */
  private showNotice(notice: Notice | null): void {
    const { studio } = this;
    const dismiss = (): void => {
      if (studio.notice === notice) studio.notice = null;
      studio.changed.emit();
    };
    if (notice && notice !== this.timed && !notice.offer && !notice.isError) setTimeout(dismiss, NOTICE_MILLISECONDS);
    this.timed = notice;
    const answer = (task?: Task): void =>
      studio.act(() => {
        studio.notice = null;
        return task?.();
      });
    this.toast.show(notice, () => {
      if (!notice) return [];
      const offer = notice.offer ? [button(notice.offer.label, () => answer(studio.notice?.offer?.task))] : [];
      const closer = button("×", () => answer(), { className: "sign", ariaLabel: "Dismiss" });
      return [
        element(
          "div",
          { className: notice.isError ? "error" : "" },
          element("span", {}, notice.text),
          ...offer,
          closer,
        ),
      ];
    });
  }
}
