// Makes the page's elements. Whatever comes from a file goes in as text, and never as markup.

type Child = Node | string;

/** Registers a function that brings part of a region up to date. It runs at once, and again with every refresh. */
export type Bind = (update: () => void) => void;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function byId<Type extends HTMLElement>(id: string, type: new () => Type): Type {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function button(
  label: string,
  onclick: () => void,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  return element("button", { type: "button", onclick, ...properties }, label);
}

/** A button that shows only a sign, and has its meaning as its label. */
export function signButton(sign: string, label: string, onclick: () => void): HTMLButtonElement {
  return button(sign, onclick, { className: "sign", ariaLabel: label, title: label });
}

/** The buttons that move an item up and down its list of `count`, and remove it. */
export function listButtons(
  name: string,
  index: number,
  count: number,
  move: (to: number) => void,
  remove: () => void,
): HTMLButtonElement[] {
  const mover = (sign: string, way: string, to: number): HTMLButtonElement => {
    const made = signButton(sign, `Move ${name} ${way}`, () => move(to));
    made.disabled = to < 0 || to >= count;
    return made;
  };
  return [mover("↑", "up", index - 1), mover("↓", "down", index + 1), signButton("×", `Remove ${name}`, remove)];
}

export function choice(value: string, label = value): HTMLOptionElement {
  return element("option", { value }, label);
}

/** A row of a form, whose label names its first control. */
export function field(label: string, control: HTMLElement, ...more: Child[]): HTMLElement {
  control.id ||= `field-${crypto.randomUUID()}`;
  const name = element("label", { htmlFor: control.id }, label);
  return element("div", { className: "field" }, name, element("div", { className: "controls" }, control, ...more));
}

/** A field that shows `value()`, but leaves alone what is being typed. Enter or leaving it enters; Escape takes back. */
export function textInput(bind: Bind, value: () => string, enter: (text: string) => void): HTMLInputElement {
  const input = element("input", { type: "text", spellcheck: false, autocomplete: "off" });
  const stopTyping = (): void => {
    delete input.dataset.typing;
  };
  const enterTyping = (): void => {
    if (!("typing" in input.dataset)) return;
    stopTyping();
    enter(input.value.trim());
  };
  input.oninput = () => (input.dataset.typing = "");
  input.onchange = input.onblur = enterTyping;
  input.onkeydown = ({ key }) => {
    if (key === "Enter") enterTyping();
    if (key !== "Escape") return;
    stopTyping();
    input.value = value();
    input.blur();
  };
  bind(() => {
    if (!("typing" in input.dataset) && input.value !== value()) input.value = value();
  });
  return input;
}

/**
 * A part of the page. Its elements are made again only when its `shape` changes, and otherwise are updated in place, so
 * that a refresh takes neither the focus nor a button from under the mouse.
 */
export class Region {
  private shape: string | undefined;
  private updates: (() => void)[] = [];

  constructor(readonly root: HTMLElement) {}

  show(shape: unknown, make: (bind: Bind) => Child[]): void {
    const focus = this.root.contains(document.activeElement) ? document.activeElement : null;
    if (JSON.stringify(shape) !== this.shape) {
      this.shape = JSON.stringify(shape);
      this.updates = [];
      const children = make((update) => this.updates.push(update));
      const place = focus ? this.controls().indexOf(focus as HTMLElement) : -1;
      this.root.replaceChildren(...children);
      if (focus) (this.controls()[place] ?? this.controls().at(-1))?.focus({ preventScroll: true });
    }
    for (const update of this.updates) update();
  }

  private controls(): HTMLElement[] {
    return [...this.root.querySelectorAll<HTMLElement>("button, input, select, summary")];
  }
}
