// Numbers as they are shown and typed.
import { Refusal } from "../engine/server";

export function shown(value: number): string {
  return String(Number(value.toFixed(3)));
}

/** The numbers in text such as `2, 0.5`. Null if it holds anything else. */
export function numbersIn(text: string): number[] | null {
  const numbers = text.split(",").map((part) => (part.trim() === "" ? NaN : Number(part)));
  return numbers.every(Number.isFinite) ? numbers : null;
}

/** One number, or as many as `most`. Otherwise it throws, naming the field. */
export function typedNumbers(label: string, text: string, most = 1): [number, ...number[]] {
  const [first, ...rest] = numbersIn(text) ?? [];
  if (first !== undefined && rest.length < most) return [first, ...rest];
  const cure = most === 1 ? "a number, with a point for decimals" : "a number, or two with a comma between";
  throw new Refusal({ message: `${label}: '${text}' will not do; give ${cure}`, file: "", key: "" });
}
