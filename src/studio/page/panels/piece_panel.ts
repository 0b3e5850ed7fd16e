// The palette of track pieces, and the numbers of those that the path has.
import type { JsonObject } from "../documents/json_text";
import { setKey, textOf } from "../documents/scene";
import type { PieceKey } from "../engine/protocol";
import type { PieceField } from "../state/faults";
import { editPath, editPieces, piecesOf } from "../state/path_edits";
import type { Studio } from "../state/studio";
import type { Viewport } from "../view/viewport";
import { type Bind, button, byId, element, field, Region, setText, listButtons, textInput } from "./dom";
import { typedNumbers } from "./numbers";
import { labelOf } from "./wording";

/** What a new piece has for each key that it needs. */
const FIRST_VALUES: Record<string, number> = { length: 30, angle: 90, radius: 20, rise: 6, shift: 10, height: 20 };
const FIRST_VALUES_BY_TYPE: Record<string, Record<string, number>> = { corkscrew: { length: 55, radius: 3 } };

const UNITS: Record<string, string> = { angle: "°", bank: "°" };

function unitOf(key: PieceKey): string {
  return key.is_length ? " m" : (UNITS[key.name] ?? "");
}

function titleOf(piece: JsonObject): string {
  const way = piece.type === "turn" && typeof piece.angle === "number" ? (piece.angle > 0 ? "left" : "right") : "";
  return textOf(piece.name) || way || textOf(piece.type);
}

export class PiecePanel {
  private readonly palette = new Region(byId("palette", HTMLElement));
  private readonly list = new Region(byId("pieces", HTMLElement));
  /** The piece whose numbers are shown. */
  private open = -1;
  private wanted: string | undefined;

  constructor(
    private readonly studio: Studio,
    private readonly viewport: Viewport,
  ) {}

  /** Shows the piece's field, and gives it the focus. Call it within `Studio.act`. */
  goTo({ index, key }: PieceField): void {
    this.open = index;
    this.wanted = key;
  }

  refresh(): void {
    const types = this.pieces().map((piece) => textOf(piece.type));
    this.palette.show(null, (bind) => [element("header", {}, element("h2", {}, "Pieces")), this.paletteButtons(bind)]);
    this.list.show(types, (bind) => types.map((type, index) => this.item(bind, type, index, types.length)));
    if (this.wanted) document.getElementById(`piece-${this.open}-${this.wanted}`)?.focus();
    this.wanted = undefined;
  }

  private pieces(): JsonObject[] {
    return piecesOf(this.studio.editedPath());
  }

  private keysOf(type: string): PieceKey[] {
    return this.studio.catalogue.pieces.find((piece) => piece.type === type)?.keys ?? [];
  }

  private paletteButtons(bind: Bind): HTMLElement {
    const buttons = this.studio.catalogue.pieces.flatMap(({ type }) =>
      type === "turn"
        ? [this.adder("Left", type), this.adder("Right", type, { angle: -(FIRST_VALUES.angle ?? 0) })]
        : [this.adder(labelOf(type), type)],
    );
    bind(() => buttons.forEach((made) => (made.disabled = !this.studio.outline)));
    return element("div", { className: "buttons" }, ...buttons);
  }

  private adder(label: string, type: string, values = FIRST_VALUES_BY_TYPE[type]): HTMLButtonElement {
    const { studio } = this;
    const needed = this.keysOf(type).filter((key) => key.required);
    const piece = {
      type,
      ...Object.fromEntries(needed.map(({ name }) => [name, values?.[name] ?? FIRST_VALUES[name] ?? 1])),
    };
    const add = async (): Promise<void> => {
      await editPath(studio, { name: "piece", piece });
      studio.letGo();
      this.open = this.pieces().length - 1;
      this.viewport.keepEndInView();
    };
    return button(label, () => studio.act(add), { title: `Add a ${type} at the path's end` });
  }

  private item(bind: Bind, type: string, index: number, count: number): HTMLElement {
    const { studio } = this;
    const label = `piece ${index + 1}`;
    const change = (edit: (pieces: JsonObject[]) => void, open: number): void =>
      studio.act(() => {
        editPieces(studio, edit);
        this.open = open;
      });
    const move = (to: number): void => change((pieces) => pieces.splice(to, 0, ...pieces.splice(index, 1)), to);
    const remove = (): void => change((pieces) => pieces.splice(index, 1), -1);
    const toggle = (): void => {
      this.open = this.open === index ? -1 : index;
      studio.changed.emit();
    };
    const [name, numbers] = [element("span"), element("small")];
    const chooser = button("", toggle, { className: "chooser" });
    chooser.append(name, numbers);
    const form = element(
      "div",
      { role: "group", ariaLabel: label },
      ...this.keysOf(type).map((key) => this.numberField(bind, index, key)),
      this.nameField(bind, index),
    );
    bind(() => {
      const piece = this.pieces()[index] ?? {};
      setText(name, titleOf(piece));
      setText(
        numbers,
        this.keysOf(type)
          .flatMap((key) => (key.name in piece ? [JSON.stringify(piece[key.name]) + unitOf(key)] : []))
          .join(" · "),
      );
      form.hidden = this.open !== index;
      chooser.ariaExpanded = String(!form.hidden);
    });
    const buttons = listButtons(label, index, count, move, remove);
    return element("div", {}, element("div", { className: "row" }, chooser, ...buttons), form);
  }

  private nameField(bind: Bind, index: number): HTMLElement {
    const rename = (text: string): void =>
      this.studio.act(() =>
        editPieces(this.studio, (pieces) => setKey(pieces[index] ?? {}, "name", text || undefined)),
      );
    const input = textInput(bind, () => textOf(this.pieces()[index]?.name), rename);
    input.title = "What a distance may call its start, and with .end its end";
    return field("Piece name", input);
  }

  private numberField(bind: Bind, index: number, key: PieceKey): HTMLElement {
    const { studio } = this;
    const label = labelOf(key.name);
    const enter = (text: string): void => {
      const value = text === "" && !key.required ? undefined : typedNumbers(label, text)[0];
      editPieces(studio, (pieces) => Object.assign(pieces[index] ?? {}, { [key.name]: value }));
    };
    const value = (): string => JSON.stringify(this.pieces()[index]?.[key.name] ?? []).replace("[]", "");
    const input = textInput(bind, value, (text) => studio.act(() => enter(text)));
    input.placeholder = key.required ? "" : String(key.fallback);
    input.id = `piece-${index}-${key.name}`;
    input.title = key.is_length ? "Metres, before any path scale" : key.name in UNITS ? "Degrees" : "";
    return field(label, input);
  }
}
