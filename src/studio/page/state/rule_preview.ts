// The stretches that the chosen layer's rules leave, kept up with its fields while they are being typed.
import type { Vector3 } from "three";
import type { Json } from "../documents/json_text";
import { effectiveValue, keysOf, layersOf, setKey, textOf } from "../documents/scene";
import { readVectors } from "../engine/outline";
import type { Calls, Fault } from "../engine/protocol";
import { call, Refusal, ServerLost } from "../engine/server";
import type { Studio } from "./studio";

type Request = Calls["runs"][0];

/** The keys that choose a layer's runs. */
export const RUN_KEYS = ["from", "to", "gap", "only", "where", "min_run", "pad"];

/** A fault's first line, without the place that the field itself shows. */
function problemIn({ message, key }: Fault): string {
  const [line = ""] = message.slice(message.indexOf(key) + key.length).split("\n");
  return line.replace(/^: ('\w+': )?/, "");
}

export class RulePreview {
  lines: Vector3[][] = [];
  /** How much the rules leave, or what is wrong with what has been typed. */
  summary = "";
  isWrong = false;

  /** What a field holds that has not been entered. It changes no document. */
  private typed: { layer: number; key: string; value: Json | undefined } | null = null;
  private asked = "";
  private isAsking = false;

  constructor(private readonly studio: Studio) {}

  get isBusy(): boolean {
    return this.isAsking;
  }

  type(key: string, value: Json | undefined): void {
    const { layer } = this.studio;
    this.typed = layer === null ? null : { layer, key, value };
    void this.catchUp();
  }

  stopTyping(): void {
    this.typed = null;
    // The field's own edit is queued by now, so the old rule does not show for a moment.
    this.studio.act(() => undefined);
  }

  /** Asks again even if nothing in the page has changed, as when a terrain has on disk. */
  forget(): void {
    this.asked = "";
  }

  /** One request is under way at a time, and whatever changes meanwhile is asked for after it. */
  async catchUp(): Promise<void> {
    if (this.isAsking) return;
    this.isAsking = true;
    try {
      for (let request = this.request(); JSON.stringify(request) !== this.asked; request = this.request()) {
        this.asked = JSON.stringify(request);
        await this.ask(request);
        this.studio.changed.emit();
      }
    } finally {
      this.isAsking = false;
    }
  }

  private request(): Request | null {
    const { studio, typed } = this;
    const { layer, documents } = studio;
    const kind = layer === null ? "" : textOf(layersOf(documents.scene)[layer]?.kind);
    const takesRules = studio.catalogue.options.some(({ key, layers }) => key === "where" && layers.includes(kind));
    if (layer === null || !takesRules) return null;
    const texts =
      typed?.layer === layer
        ? studio.withScene((scene) => setKey(keysOf(scene, layer), typed.key, typed.value))
        : documents.texts;
    const scene = documents.sceneIn(texts);
    const hasRules = RUN_KEYS.some((key) => effectiveValue(scene, layer, key) !== undefined);
    return hasRules ? { ...documents.drafts(texts), layer } : null;
  }

  private async ask(request: Request | null): Promise<void> {
    if (!request) {
      Object.assign(this, { lines: [], summary: "", isWrong: false });
      return;
    }
    try {
      const { reply, blobs } = await call("runs", request);
      this.lines = reply.lines.map((line) => readVectors(blobs.doubles(line)));
      this.summary = `${reply.count} ${reply.count === 1 ? "stretch" : "stretches"}, ${reply.length.toFixed(1)} m`;
      this.isWrong = false;
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof ServerLost)) throw error;
      // Half a rule is usual while typing, so the last whole one's stretches stay. The build reports any other fault.
      this.summary = this.typed && error instanceof Refusal ? problemIn(error.fault) : "";
      this.lines = this.typed ? this.lines : [];
      this.isWrong = true;
    }
  }
}
