// Sends each key to a command or to the focused control, and keeps the focus where the next key is expected to go.
import type { Studio } from "../state/studio";
import type { Commands } from "./commands";
import type { Pointer } from "./pointer";

const STEPPING_KEYS = /^(Arrow\w+|Page\w+|Home|End)$/;

/** Whether the focused control, or an open dialog or menu, has its own use for the key. */
function isTaken({ target }: KeyboardEvent, chord: string): boolean {
  if (document.querySelector("dialog[open], :popover-open")) return true;
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches("input[type=text], input[type=search]")) {
    // Undo belongs to the field only while it holds typing that has not been entered.
    return /Ctrl\+(Shift\+)?[YZ]/.test(chord) ? "typing" in target.dataset : !["Ctrl+S", "Ctrl+E"].includes(chord);
  }
  if (target.matches("select, input[type=range]") && STEPPING_KEYS.test(chord)) return true;
  return chord === "Enter" && target.matches("button, select, summary");
}

export function listenToKeys(studio: Studio, commands: Commands, pointer: Pointer): void {
  addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const chord = event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${key}` : key;
    if (event.altKey || isTaken(event, chord)) return;
    // A shut drop-down list would take a stray letter as a choice, and so change the scene.
    if (event.target instanceof HTMLSelectElement && /^\S$/.test(chord)) event.preventDefault();
    const command = Object.values(commands).find(({ keys }) => keys.includes(chord));
    if (!command) return;
    event.preventDefault();
    if (pointer.isPressed) {
      if (key === "Escape") pointer.cancel();
      return;
    }
    // What is being typed is entered first, so that a save has it.
    if (event.target instanceof HTMLInputElement && "typing" in event.target.dataset) event.target.blur();
    studio.act(() => command.run({ key, shiftKey: event.shiftKey }));
  });
}

/** A control that was worked by mouse gives the focus back to the view, so that Enter or an arrow does not work it again. */
export function keepFocusOn(view: HTMLElement): void {
  let isByMouse = false;
  addEventListener("pointerdown", () => (isByMouse = true), true);
  addEventListener("keydown", () => (isByMouse = false), true);
  const giveBackAfter = (type: string, controls: string): void => {
    const giveBack = ({ target }: Event): void => {
      if (isByMouse && target instanceof Element && target.closest(controls)) view.focus();
    };
    addEventListener(type, giveBack, true);
  };
  giveBackAfter("click", "button, summary");
  giveBackAfter("change", "select, input:is([type=checkbox], [type=range], [type=color])");
}
