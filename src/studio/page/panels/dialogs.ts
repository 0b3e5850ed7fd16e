// The dialog that exports the model, and the one that lists the keys.
import { call, Refusal, ServerLost } from "../engine/server";
import type { Studio } from "../state/studio";
import type { Command } from "../tools/commands";
import { button, choice, element, field, setText } from "./dom";

const MOUSE: [string, string][] = [
  ["Click, or drag, with the pen", "Add a corner, or a smooth point"],
  ["Click an end with the pen", "Draw on from it; the other end closes"],
  ["Click the line, or a point, with the pen", "Insert a point, or remove it"],
  ["Click another path with the pen lifted", "Begin a new path on it"],
  ["Begin or end a path on a road", "Make a junction; Alt does not snap"],
  ["Click another path with the select tool", "Edit that path"],
  ["Drag a point or a handle", "Move it; Shift constrains, and Esc takes back"],
  ["Alt-drag a handle", "Break it from the other"],
  ["Alt-click, or Alt-drag, a point", "Corner or smooth; or pull out new handles"],
  ["Shift-click, or drag a box", "Select several points"],
  ["Alt-drag an edge's knob", "Widen that side only"],
  ["Right-drag", "Orbit"],
  ["Middle-drag, or Space and drag", "Pan"],
  ["Wheel", "Zoom"],
];
const KEY_SIGNS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};
const FORMAT_NOTES: Record<string, string> = { png: "a picture", json: "transforms", csv: "transforms, or frames" };

function showDialog(title: string, body: HTMLElement, ...buttons: HTMLElement[]): HTMLDialogElement {
  const dialog = element("dialog", { ariaLabel: title });
  const footer = element(
    "footer",
    {},
    button("Close", () => dialog.close()),
    ...buttons,
  );
  dialog.append(element("h2", {}, title), body, footer);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function showKeys(commands: Command[]): void {
  const table = (rows: [(Node | string)[], string][]): HTMLElement =>
    element(
      "table",
      {},
      ...rows.map(([keys, meaning]) => element("tr", {}, element("th", {}, ...keys), element("td", {}, meaning))),
    );
  const caps = (keys: string[]): Node[] => keys.map((key) => element("kbd", {}, KEY_SIGNS[key] ?? key));
  const tables = [
    table(MOUSE.map(([gesture, meaning]) => [[gesture], meaning])),
    table(commands.map(({ keys, label }) => [caps(keys), label])),
  ];
  showDialog("Mouse and keys", element("div", { className: "keys", tabIndex: 0 }, ...tables));
}

export class ExportDialog {
  private readonly file = element("input", { type: "text", spellcheck: false });
  private readonly format = element("select");
  private readonly view = element("input", { type: "text", placeholder: "iso, top, at:50 or near:50" });
  private readonly size = element("input", { type: "text", placeholder: "1280x720" });
  private readonly picture = element("div", {}, field("View", this.view), field("Size", this.size));
  private readonly outcome = element("p", { role: "status" });
  private readonly go = button("Export", () => void this.write(), { className: "primary" });
  private readonly body = element(
    "div",
    { className: "export" },
    field("Format", this.format),
    field("File", this.file),
    this.picture,
    this.outcome,
  );
  /** The user has been told that the file exists, and the next click replaces it. */
  private mayReplace = false;

  constructor(private readonly studio: Studio) {
    const formats = studio.catalogue.output_formats;
    this.format.append(
      ...formats.map((name) => choice(name, FORMAT_NOTES[name] ? `${name} (${FORMAT_NOTES[name]})` : name)),
    );
    this.file.value = studio.documents.start.scene.replace(/\.json$/i, `.${this.format.value}`);
    this.format.onchange = () => {
      // A list gets a name of its own, since the scene's is a .json too.
      const suffix = ["json", "csv"].includes(this.format.value) ? "-transforms" : "";
      this.file.value = `${this.file.value.replace(/(-transforms)?\.\w+$/, "")}${suffix}.${this.format.value}`;
      this.say("");
    };
    this.file.oninput = () => {
      this.format.value =
        formats.find((name) => this.file.value.toLowerCase().endsWith(`.${name}`)) ?? this.format.value;
      this.say("");
    };
    this.body.onkeydown = ({ key, target }) => {
      if (key === "Enter" && target instanceof HTMLInputElement) this.go.click();
    };
  }

  show(): void {
    this.say("It is written in the scene's folder, with any unsaved edits and hidden layers.");
    showDialog("Export the model", this.body, this.go);
  }

  private say(text: string, mayReplace = false): void {
    this.mayReplace = mayReplace;
    this.picture.hidden = this.format.value !== "png";
    setText(this.outcome, text);
    setText(this.go, mayReplace ? "Replace" : "Export");
  }

  private async write(): Promise<void> {
    if (this.go.ariaDisabled) return;
    const picture = this.picture.hidden
      ? {}
      : { view: this.view.value || undefined, size: this.size.value || undefined };
    const request = {
      ...this.studio.documents.drafts(),
      file: this.file.value.trim(),
      replace: this.mayReplace,
      ...picture,
    };
    this.say("Writing…");
    this.go.ariaDisabled = "true"; // A button that was truly disabled would lose the focus.
    try {
      const { written, notes } = (await call("export", request)).reply;
      this.say([`Wrote ${written.join(", ")}.`, ...notes.filter((note) => note.startsWith(request.file))].join(" "));
    } catch (error) {
      if (error instanceof Refusal) this.say(error.message, error.isConflict);
      else if (error instanceof ServerLost) this.say("The studio's server is not answering.");
      else throw error;
    } finally {
      this.go.ariaDisabled = null;
    }
  }
}
