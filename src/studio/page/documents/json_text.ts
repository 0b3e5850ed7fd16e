// Changes values in JSON text, and leaves the rest of it alone: layout, comments, and how each number is spelled.
import { findNodeAtLocation, type Node, parse, type ParseError, parseTree } from "jsonc-parser";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}
export type JsonPath = (string | number)[];

/** The lists that are written with one item a line, so that an edit shows in a diff as the lines that it touched. */
const TALL_LISTS = ["points", "pieces", "layers"];
const INDENT = "  ";
const STRINGS_AND_COMMENTS = /"(?:[^"\\]|\\.)*"|\/\/.*|\/\*[\s\S]*?\*\//g;

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isSame(a: Json | undefined, b: Json | undefined): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The text's value, or undefined if it is not JSON. Comments are allowed. */
export function valueOf(text: string): Json | undefined {
  const errors: ParseError[] = [];
  const value = parse(text, errors) as Json | undefined;
  return errors.length === 0 ? value : undefined;
}

export function valueAt(value: Json | undefined, path: JsonPath): Json | undefined {
  const step = (inner: Json | undefined, key: string | number): Json | undefined =>
    typeof inner === "object" && inner !== null ? (inner as JsonObject)[key] : undefined;
  return path.reduce(step, value);
}

function membersOf(object: JsonObject): [string, Json][] {
  return Object.entries(object).filter((member): member is [string, Json] => member[1] !== undefined);
}

function isTall(value: Json, key: string): boolean {
  if (Array.isArray(value)) return value.some((item) => TALL_LISTS.includes(key) || isTall(item, ""));
  return isObject(value) && TALL_LISTS.some((list) => Array.isArray(value[list]));
}

function enclosed(brackets: "[]" | "{}", items: string[], indent: string | null): string {
  const inside =
    indent === null ? items.join(", ") : `\n${indent}${INDENT}${items.join(`,\n${indent}${INDENT}`)}\n${indent}`;
  return brackets.charAt(0) + inside + brackets.charAt(1);
}

/** New text for the value of `key`, on a line with this indent. */
function formatted(value: Json, key: string, indent: string): string {
  const tall = isTall(value, key) ? indent : null;
  const inner = tall === null ? indent : indent + INDENT;
  if (Array.isArray(value))
    return enclosed(
      "[]",
      value.map((item) => formatted(item, "", inner)),
      tall,
    );
  if (!isObject(value)) return JSON.stringify(value);
  return enclosed(
    "{}",
    membersOf(value).map(([name, item]) => member(name, formatted(item, name, inner))),
    tall,
  );
}

function member(key: string, text: string): string {
  return `${JSON.stringify(key)}: ${text}`;
}

/** What an item is known by through an edit: a point by its position, and a layer or a piece by any name. */
function identityOf(item: Json): string {
  return JSON.stringify(isObject(item) ? (item.position ?? item.name ?? item) : item);
}

/** For each new item, the index of the old one that it stands for: the same one, or else the next that is left over. */
function matchItems(before: Json[], after: Json[]): (number | undefined)[] {
  const unused = new Map<string, number[]>();
  before.map(identityOf).forEach((identity, index) => unused.set(identity, [...(unused.get(identity) ?? []), index]));
  const take = (identity: string, wanted?: number): number | undefined => {
    const indices = unused.get(identity) ?? [];
    const place = wanted === undefined ? 0 : indices.indexOf(wanted);
    return place < 0 ? undefined : indices.splice(place, 1)[0];
  };
  // Items keep their places where they can, and numbers always do, so that of two zeros the right one changes.
  const identities = after.map(identityOf);
  const inPlace = identities.map((identity, index) => take(identity, index));
  const same = identities.map(
    (identity, i) => inPlace[i] ?? (typeof after[i] === "object" ? take(identity) : undefined),
  );
  const leftOver = [...unused.values()].flat().sort((a, b) => b - a);
  return same.map((index) => index ?? leftOver.pop());
}

/** The text between two items, or between an item and a bracket. What is on the line of the first belongs to that. */
interface Gap {
  beforeComma: string;
  restOfLine: string;
  lead: string;
}

function gapOf(text: string): Gap {
  const plain = text.replace(STRINGS_AND_COMMENTS, (comment) => " ".repeat(comment.length));
  const comma = plain.indexOf(",");
  const lineEnd = Math.max(plain.indexOf("\n", comma + 1), comma + 1);
  return {
    beforeComma: text.slice(0, Math.max(comma, 0)),
    restOfLine: text.slice(comma + 1, lineEnd),
    lead: text.slice(lineEnd),
  };
}

/** Two texts in a row, with a line break between if the first ends in a comment that would swallow the second. */
function followed(restOfLine: string, next: string): string {
  const needsBreak = commentsIn(restOfLine).at(-1)?.startsWith("//") && !next.startsWith("\n");
  return restOfLine + (needsBreak ? "\n" : "") + next;
}

function commentsIn(text: string): string[] {
  return text.includes("/") ? (text.match(STRINGS_AND_COMMENTS) ?? []).filter((token) => token.startsWith("/")) : [];
}

function commentsLost(before: string, after: string): string[] {
  const kept = commentsIn(after);
  return commentsIn(before).filter(
    (comment) => !kept.includes(comment) || kept.splice(kept.indexOf(comment), 1).length === 0,
  );
}

function indentAt(text: string, offset: number): string {
  const line = text.lastIndexOf("\n", offset) + 1;
  return /^[ \t]*/.exec(text.slice(line, offset))?.[0] ?? "";
}

/** One item of a container's new text, with the index of the old item whose place it takes. */
interface Item {
  text: string;
  old: number | undefined;
}

class Rewriter {
  constructor(private readonly source: string) {}

  /** The node's text, changed as little as will make it hold `value` in place of `old`. */
  rewrite(node: Node, old: Json | undefined, value: Json, key: string): string {
    if (isSame(old, value)) return this.source.slice(node.offset, node.offset + node.length);
    const children = node.children ?? [];
    const indent = indentAt(this.source, node.offset);
    if (children.length > 0 && Array.isArray(old) && Array.isArray(value) && value.length > 0) {
      return this.joined(node, this.listItems(children, old, value));
    }
    if (children.length > 0 && isObject(old) && isObject(value) && membersOf(value).length > 0) {
      return this.joined(node, this.objectItems(children, old, value));
    }
    if (Array.isArray(old) && isObject(value) && value.points !== undefined) {
      // A bare list of points becomes a path's `points`.
      const text = (name: string, item: Json): string =>
        name === "points"
          ? this.rewrite(node, old, item, name).replaceAll("\n", `\n${INDENT}`)
          : formatted(item, name, indent + INDENT);
      return enclosed(
        "{}",
        membersOf(value).map(([name, item]) => member(name, text(name, item))),
        indent,
      );
    }
    return formatted(value, key, indent);
  }

  private listItems(children: Node[], old: Json[], value: Json[]): Item[] {
    const matches = matchItems(old, value);
    const indent = indentAt(this.source, children[0]?.offset ?? 0);
    return value.map((item, place) => {
      const index = matches[place];
      const child = children[index ?? -1];
      return {
        old: index,
        text: child ? this.rewrite(child, old[index ?? -1], item, "") : formatted(item, "", indent),
      };
    });
  }

  /** Old keys keep their order. A new one goes before the old key that follows it in `value`. */
  private objectItems(children: Node[], old: JsonObject, value: JsonObject): Item[] {
    const keys = children.map((child) => String(child.children?.[0]?.value));
    const indent = indentAt(this.source, children[0]?.offset ?? 0);
    const addedBefore = new Map<string, Item[]>();
    let added: Item[] = [];
    for (const [key, item] of membersOf(value)) {
      if (keys.includes(key)) addedBefore.set(key, added.splice(0));
      else added = [...added, { old: undefined, text: member(key, formatted(item, key, indent)) }];
    }
    const kept = children.flatMap((child, index) => {
      const key = keys[index] ?? "";
      const [node, item] = [child.children?.[1], value[key]];
      if (!node || item === undefined) return [];
      const text = this.source.slice(child.offset, node.offset) + this.rewrite(node, old[key], item, key);
      return [...(addedBefore.get(key) ?? []), { old: index, text }];
    });
    return [...kept, ...added];
  }

  /** Joins the items, each with the comments above it and after it. Those of an item that is gone go at the end. */
  private joined(node: Node, items: Item[]): string {
    const children = node.children ?? [];
    const end = node.offset + node.length - 1;
    const starts = [...children.map((child) => child.offset), end];
    const ends = [node.offset + 1, ...children.map((child) => child.offset + child.length)];
    const gaps = starts.map((start, index) => gapOf(this.source.slice(ends[index], start)));
    const lineBreak = /\n[ \t]*$/.exec(gaps.at(-2)?.lead ?? "")?.[0];
    let [body, restOfLine] = ["", gaps[0]?.restOfLine ?? ""];
    items.forEach(({ text, old }, place) => {
      const [before, after] = old === undefined ? [] : [gaps[old], gaps[old + 1]];
      const keepsLead = before && (before.lead.startsWith("\n") || (old === 0) === (place === 0));
      const lead = keepsLead ? before.lead : (lineBreak ?? (place === 0 ? "" : " "));
      body += (place === 0 ? "" : ",") + followed(restOfLine, lead) + text + (after?.beforeComma ?? "");
      restOfLine = after?.restOfLine ?? "";
    });
    const closing = gaps.at(-1)?.lead ?? "";
    for (const comment of commentsLost(this.source.slice(node.offset, end), body + followed(restOfLine, closing))) {
      body += restOfLine + (lineBreak ?? "\n");
      restOfLine = comment;
    }
    return this.source.charAt(node.offset) + body + followed(restOfLine, closing) + this.source.charAt(end);
  }
}

function nodeAt(text: string, path: JsonPath): Node {
  const root = parseTree(text);
  const node = root && findNodeAtLocation(root, path);
  if (!node) throw new Error(`the text has no ${path.join(".")}`);
  return node;
}

/** The text with the value at `path` as the one item of a list. The value's own text is only indented. */
export function withListAround(text: string, path: JsonPath): string {
  const { offset, length } = nodeAt(text, path);
  const item = text.slice(offset, offset + length).replace(/\n(?!\n)/g, `\n${INDENT}`);
  return text.slice(0, offset) + enclosed("[]", [item], indentAt(text, offset)) + text.slice(offset + length);
}

/** The text with `value` at `path`, where it must already have something. */
export function withValue(text: string, path: JsonPath, value: Json): string {
  const node = nodeAt(text, path);
  const changed = new Rewriter(text).rewrite(node, valueAt(valueOf(text), path), value, String(path.at(-1) ?? ""));
  const lost = commentsLost(text.slice(node.offset, node.offset + node.length), changed);
  return (
    text.slice(0, node.offset) +
    lost.map((comment) => `${comment}\n`).join("") +
    changed +
    text.slice(node.offset + node.length)
  );
}
