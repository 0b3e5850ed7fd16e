// The form of a layer, or of the scene's top level. It is made from the option table, so a new option needs no code here.
import { effectiveValue, inheritedValue, keysOf, layersOf, setKey, textOf } from "../documents/scene";
import type { OptionEntry } from "../engine/protocol";
import { type Field, fieldOf } from "../state/faults";
import { RUN_KEYS } from "../state/rule_preview";
import type { Studio } from "../state/studio";
import { type Bind, byId, element, field, Region, setText, signButton } from "./dom";
import { controlsFor, filesShown, parsed, type Slot } from "./option_controls";
import { labelOf } from "./wording";

/** The group that a form starts with. The layer's name is moved into it. */
const FIRST_GROUP = "Inputs";

export class OptionForm {
  private readonly region = new Region(byId("options", HTMLElement));
  private readonly search = byId("option-search", HTMLInputElement);
  private readonly help = byId("option-help", HTMLElement);
  /** The groups that the user has opened or shut. Any other is open if it has a key that is set. */
  private readonly opened = new Map<string, boolean>();
  private wanted: string | undefined;

  constructor(private readonly studio: Studio) {
    this.search.oninput = () => studio.changed.emit();
  }

  /** Shows the field, and gives it the focus. Call it within `Studio.act`. */
  goTo({ layer, key }: Field): void {
    this.studio.chooseLayer(layer);
    this.search.value = "";
    this.wanted = key;
  }

  refresh(): void {
    const { studio } = this;
    const slots = this.slots();
    setText(byId("options-title", HTMLElement), studio.layer === null ? "Scene" : studio.nameOfLayer(studio.layer));
    const shape = [studio.layer, slots.map((slot) => [slot.option.key, filesShown(slot)]), studio.files];
    const groupOf = ({ option }: Slot): string => (option.key === "name" ? FIRST_GROUP : option.group);
    this.region.show(shape, (bind) =>
      [...new Set(slots.map(groupOf))].map((title) =>
        this.group(
          bind,
          title,
          slots.filter((slot) => groupOf(slot) === title),
        ),
      ),
    );
    const control = this.wanted === undefined ? null : document.getElementById(`option-${this.wanted}`);
    this.wanted = undefined;
    control?.closest("details")?.setAttribute("open", "");
    control?.focus();
  }

  private slots(): Slot[] {
    const { studio } = this;
    const { layer, documents } = studio;
    const kinds = layersOf(documents.scene).map((keys) => textOf(keys.kind));
    const applies = (option: OptionEntry): boolean =>
      layer === null
        ? option.at_top &&
          (documents.scene?.[option.key] !== undefined ||
            (option.type !== "mesh" && option.layers.some((kind) => kinds.includes(kind))))
        : option.layers.includes(kinds[layer] ?? "");
    const options = documents.scene ? studio.catalogue.options.filter(applies) : [];
    return options
      .toSorted((a, b) => Number(b.key === "name") - Number(a.key === "name"))
      .map((option) => ({
        option,
        own: () => keysOf(documents.scene, layer)[option.key],
        inherited: () => inheritedValue(documents.scene, layer, option.key),
        value: () => effectiveValue(documents.scene, layer, option.key),
        set: (value) => studio.act(() => this.set(layer, option, value)),
      }));
  }

  private set(layer: number | null, { key, rivals }: OptionEntry, value: ReturnType<Slot["own"]>): void {
    const { studio } = this;
    const isGiven = value !== undefined && value !== null && value !== false;
    studio.editScene((scene) => {
      for (const rival of isGiven ? rivals : []) setKey(keysOf(scene, layer), rival, undefined);
      setKey(keysOf(scene, layer), key, value);
    });
    if (key !== "path") return;
    studio.letGo();
    if (typeof value === "object" && value !== null) studio.tool = "pen";
  }

  private matches({ option }: Slot): boolean {
    return `${labelOf(option.key)} ${option.key} ${option.help}`
      .toLowerCase()
      .includes(this.search.value.trim().toLowerCase());
  }

  private group(bind: Bind, title: string, slots: Slot[]): HTMLElement {
    const summary = element("summary", {}, title);
    const open = this.opened.get(title) ?? (title === FIRST_GROUP || slots.some((slot) => slot.own() !== undefined));
    const details = element("details", { open }, summary, ...slots.map((slot) => this.row(bind, slot)));
    summary.onclick = () => this.opened.set(title, !details.open);
    bind(() => {
      details.hidden = !slots.some((slot) => this.matches(slot));
      details.open ||= this.search.value !== "";
    });
    return details;
  }

  /** Shows the runs on the path as the field is typed, and under the rule's own field how much they come to. */
  private preview(bind: Bind, option: OptionEntry, input: HTMLInputElement): void {
    const { rules } = this.studio;
    input.addEventListener("input", () => rules.type(option.key, parsed(input.value.trim(), option)));
    for (const type of ["change", "blur"]) input.addEventListener(type, () => rules.stopTyping());
    if (option.key !== "where") return;
    const summary = element("output", { className: "runs", ariaLabel: "What the rules leave" });
    input.after(summary);
    bind(() => {
      setText(summary, rules.summary);
      summary.classList.toggle("wrong", rules.isWrong);
    });
  }

  private row(bind: Bind, slot: Slot): HTMLElement {
    const { studio } = this;
    const { key, help, fallback } = slot.option;
    const [control, ...more] = controlsFor(bind, slot, studio);
    control.id = `option-${key}`;
    control.title = `${help}.${fallback ? ` The default is ${fallback}.` : ""}`;
    const row = field(labelOf(key), control, ...more);
    // A layer's own value gives way to the scene's, and an inherited one to none.
    const clear = signButton("×", `Clear ${key}`, () => slot.set(slot.own() === undefined ? null : undefined));
    row.append(clear);
    if (RUN_KEYS.includes(key) && control instanceof HTMLInputElement) this.preview(bind, slot.option, control);
    for (const type of ["focusin", "pointerenter"])
      row.addEventListener(type, () => setText(this.help, `${key}: ${control.title}`));
    bind(() => {
      const { fault } = studio.builder;
      const blamed = fault && fieldOf(fault, studio);
      control.ariaInvalid = String(blamed?.layer === studio.layer && blamed.key === key);
      row.hidden = !this.matches(slot);
      row.classList.toggle("set", slot.own() !== undefined);
      clear.disabled = slot.own() === undefined && (slot.inherited() === undefined || key === "path");
    });
    return row;
  }
}
