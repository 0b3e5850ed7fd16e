// The controls for one option, chosen by the type that the option table gives it.
import { isObject, type Json } from "../documents/json_text";
import { textOf } from "../documents/scene";
import type { Catalogue, OptionEntry } from "../engine/protocol";
import { type Bind, choice, element, textInput } from "./dom";
import { numbersIn } from "./numbers";

/** One option of one layer. Setting undefined takes the layer's own value away. */
export interface Slot {
  option: OptionEntry;
  own(): Json | undefined;
  inherited(): Json | undefined;
  value(): Json | undefined;
  set(value: Json | undefined): void;
}

interface Sources {
  catalogue: Catalogue;
  files: string[];
}

type Controls = [HTMLElement, ...HTMLElement[]];

const IMAGE_FORMATS = ["png", "jpg", "jpeg", "webp"];
const COLOUR_FORM = "#RRGGBB";
// No file is called these, since a name cannot end in a slash.
const IN_PLACE = "in place/";
const NEW_PATH = "new/";

function listOf(value: Json | undefined): Json[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

/** A value as it is typed: numbers with commas, and repeats with semicolons. */
function typedForm(value: Json | undefined, option: OptionEntry): string {
  const one = (item: Json): string => (isObject(item) ? "(in the scene)" : listOf(item).map(String).join(", "));
  if (value === undefined || value === null) return "";
  const [first] = listOf(value);
  const isWhole = Array.isArray(first) || (typeof first === "string" && /[,:]/.test(first));
  const isOneList = option.type === "numbers" && option.form.includes(",") && !isWhole;
  return option.repeats && !isOneList
    ? listOf(value).map(one).join("; ")
    : one(option.type === "path" && Array.isArray(value) ? {} : value);
}

/** Text that is not what the option takes is passed on as it is, since the engine says best what is wrong. */
export function parsed(text: string, option: OptionEntry): Json | undefined {
  const one = (part: string): Json => {
    const numbers = option.type === "numbers" || option.type === "whole" ? numbersIn(part) : null;
    return numbers?.length === 1 ? (numbers[0] ?? part) : (numbers ?? part.trim());
  };
  const items = (option.repeats ? text.split(";") : [text]).filter((part) => part.trim() !== "").map(one);
  return items.length > 1 ? items : items[0];
}

function filesFor({ type, form }: OptionEntry, { catalogue, files }: Sources): string[] {
  const others =
    form === "IMAGE"
      ? IMAGE_FORMATS
      : [...catalogue.mesh_formats, ...catalogue.heightmap_formats, ...catalogue.map_formats];
  const formats = type === "mesh" ? catalogue.mesh_formats : type === "path" ? catalogue.path_formats : others;
  return files.filter((name) => formats.includes(name.split(".").at(-1)?.toLowerCase() ?? ""));
}

function flagControls(bind: Bind, slot: Slot): Controls {
  const box = element("input", { type: "checkbox" });
  box.onchange = () => slot.set(box.checked === (slot.inherited() === true) ? undefined : box.checked);
  bind(() => (box.checked = slot.value() === true));
  return [box];
}

function choiceControls(bind: Bind, slot: Slot): Controls {
  const unset = choice("");
  const menu = element("select", {}, unset, ...slot.option.words.map((word) => choice(word)));
  menu.onchange = () => slot.set(menu.value || undefined);
  bind(() => {
    const usual = (slot.own() === null ? "" : textOf(slot.inherited())) || slot.option.fallback;
    unset.label = usual ? `(${usual})` : "–";
    menu.value = textOf(slot.own());
  });
  return [menu];
}

function textControls(bind: Bind, slot: Slot, sources: Sources): Controls {
  const { option } = slot;
  const input = textInput(
    bind,
    () => typedForm(slot.own(), option),
    (text) => slot.set(parsed(text, option)),
  );
  bind(
    () =>
      (input.placeholder =
        typedForm(slot.value(), option) || option.fallback || option.form + (option.repeats ? "; …" : "")),
  );
  if (option.type === "path") {
    const hints = ["rect:0.4,1.8", "circle:0.3", "flat:4", ...filesFor(option, sources)];
    const list = element("datalist", { id: `hints-${option.key}` }, ...hints.map((hint) => choice(hint)));
    input.setAttribute("list", list.id);
    return [input, list];
  }
  if (option.form !== COLOUR_FORM) return [input];
  const picker = element("input", { type: "color", ariaLabel: `Pick the ${option.key}` });
  picker.onchange = () => slot.set(picker.value.toUpperCase());
  bind(() => {
    const colour = /[0-9a-f]{6}$/i.exec(textOf(slot.value())) ?? [option.fallback.slice(1)];
    if (document.activeElement !== picker) picker.value = `#${colour[0]}`;
  });
  return [input, picker];
}

/** The entries of an option that names files. A path that is written in place is one entry, even as a list. */
function entriesOf(slot: Slot): Json[] {
  const value = slot.value();
  return slot.option.repeats || value === undefined ? listOf(value) : [value];
}

function nameOfEntry(entry: Json | undefined): string {
  if (entry === undefined || typeof entry === "string") return entry ?? "";
  return (isObject(entry) && textOf(entry.file)) || IN_PLACE;
}

/** The names that a file option's menus show, on which the form's shape depends. */
export function filesShown(slot: Slot): string[] {
  return ["file", "mesh", "path"].includes(slot.option.type) ? entriesOf(slot).map(nameOfEntry) : [];
}

/** The file's own name comes first, since a menu is narrow. */
function labelOfFile(name: string): string {
  const [, folder, file] = /^(.*)\/(.+)$/.exec(name) ?? [];
  return name === IN_PLACE ? "(in the scene)" : file ? `${file} (${folder ?? ""})` : name;
}

function fileMenu(slot: Slot, place: number, sources: Sources): HTMLSelectElement {
  const { option } = slot;
  const now = nameOfEntry(entriesOf(slot)[place]);
  const names = new Set([...(now ? [now] : []), ...filesFor(option, sources)]);
  const items = [...names].map((name) => choice(name, labelOfFile(name)));
  const none = choice("", place > 0 && !now ? "Add a variant…" : "–");
  const menu = element(
    "select",
    {},
    none,
    ...(option.type === "path" ? [choice(NEW_PATH, "Draw a new path")] : []),
    ...items,
  );
  menu.value = now;
  menu.ariaLabel = place > 0 ? `${option.key} variant ${place + 1}` : null;
  menu.onchange = () => {
    const entries = [...entriesOf(slot)];
    const old = entries[place];
    // A mesh keeps any options of its own when its file changes.
    const named = option.type === "mesh" && isObject(old) ? { ...old, file: menu.value } : menu.value;
    entries.splice(place, 1, ...(menu.value === "" ? [] : [menu.value === NEW_PATH ? { points: [] } : named]));
    slot.set(entries.length > 1 ? entries : (entries[0] ?? (slot.inherited() === undefined ? undefined : null)));
    menu.value = now;
  };
  return menu;
}

function fileControls(slot: Slot, sources: Sources): Controls {
  const variants = slot.option.repeats ? entriesOf(slot).map((_, index) => fileMenu(slot, index + 1, sources)) : [];
  return [fileMenu(slot, 0, sources), ...variants];
}

export function controlsFor(bind: Bind, slot: Slot, sources: Sources): Controls {
  const { type, key } = slot.option;
  if (type === "flag") return flagControls(bind, slot);
  if (type === "choice") return choiceControls(bind, slot);
  // A profile is a path too, but is mostly typed.
  return type === "mesh" || type === "file" || key === "path"
    ? fileControls(slot, sources)
    : textControls(bind, slot, sources);
}
