// Puts the engine's keys and messages into the words of the page's forms.
import type { OptionEntry } from "../engine/protocol";

export function labelOf(key: string): string {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
}

/** The message with each flag that has a field replaced by that field's label. */
export function withLabels(message: string, options: OptionEntry[]): string {
  return message.replaceAll(/, or --[a-z-]+,/g, "").replaceAll(/(?<![\w-])--([a-z][a-z-]*)/g, (flag, name: string) => {
    const key = name.replaceAll("-", "_");
    return options.some((option) => option.key === key) ? `“${labelOf(key)}”` : flag;
  });
}
