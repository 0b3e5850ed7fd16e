// Draws the path, its grips and the warnings over the model, on a flat canvas.
import { Vector2, Vector3 } from "three";
import { type Line, type PathOutline, placeOfEnd } from "../engine/outline";
import type { Studio } from "../state/studio";
import type { Knob, KnobName } from "../tools/gizmo";
import { type Grip, gripsOf } from "../tools/grips";
import type { Landing } from "../tools/landing";
import type { Pointer } from "../tools/pointer";
import type { Tools } from "../tools/tools";
import type { Viewport } from "./viewport";

const INK = {
  path: "#57b6ff",
  edge: "#57b6ff70",
  other: "#c3cedb",
  otherEdge: "#c3cedb50",
  landing: "#6fdc7f",
  paper: "#ffffff",
  dark: "#10141a",
  warning: "#ffb340",
  rule: "#f07dff",
  rider: "#ff6fae",
};
const KNOB_INKS: Record<KnobName, string> = {
  x: "#ff6b6b",
  height: "#6fdc7f",
  z: "#6b8dff",
  "left edge": "#5fe0d8",
  "right edge": "#5fe0d8",
  roll: "#ffd95e",
  scale: "#d69bff",
};
const FONT = "12px system-ui, sans-serif";
const DASHES = [5, 5];
const RADII = { point: 5.5, crowded: 2, handle: 4, knob: 7, warning: 10, end: 10 };
/** Points that are nearer to each other on the screen than this are drawn small and thinned out, so that the model shows. */
const CROWDED = 14;
const RIDER_PIXELS = 30;
const SIDES = { circle: 20, square: 4, triangle: 3 };

export class Overlay {
  private readonly pen: CanvasRenderingContext2D;

  constructor(
    private readonly studio: Studio,
    private readonly viewport: Viewport,
    private readonly tools: Tools,
    private readonly pointer: Pointer,
    canvas: HTMLCanvasElement,
  ) {
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("this browser cannot draw on a canvas");
    this.pen = pen;
  }

  draw(): void {
    const { pen, studio } = this;
    const { camera, playback } = this.viewport;
    // Setting a canvas's size clears it.
    pen.canvas.width = camera.size.x * devicePixelRatio;
    pen.canvas.height = camera.size.y * devicePixelRatio;
    if (playback.isSeated) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { lineJoin: "round", lineCap: "round", font: FONT, textBaseline: "middle" });
    for (const { places } of studio.builder.model.warnings) {
      this.strokeWorld(
        places.map((place) => new Vector3(...place)),
        `${INK.warning}b0`,
        9,
      );
    }
    for (const line of studio.rules.lines) this.strokeWorld(line, `${INK.rule}c0`, 7);
    for (const line of studio.preview?.lines ?? []) this.strokeWorld(line.middle, INK.paper, 1.5, DASHES);
    if (studio.outline) this.drawPath(studio.outline);
    this.drawRider();
    const grips = gripsOf(studio, camera);
    for (const grip of grips) if ("root" in grip) this.stroke([grip.root, grip.at], this.inkOf(grip), 1.25);
    this.drawPoints(grips.filter((grip) => grip.kind === "point"));
    for (const grip of grips) if (grip.kind !== "point") this.drawGrip(grip);
    this.drawFeedback();
    this.pen.canvas.style.cursor = this.tools.hovered.grip
      ? "pointer"
      : studio.tool === "pen"
        ? "crosshair"
        : "default";
  }

  private drawPath(outline: PathOutline): void {
    const controls = outline.has_controls ? outline.points.map((point) => point.position) : [];
    this.strokeWorld([...controls, ...controls.slice(0, outline.closed ? 1 : 0)], INK.edge, 1, DASHES);
    for (const line of outline.others) this.drawLine(line, INK.other, INK.otherEdge);
    for (const line of outline.lines) {
      this.drawLine(line, INK.path, INK.edge);
      this.drawDirection(line.middle);
    }
    const { drawingFrom } = this.studio;
    const end = drawingFrom && placeOfEnd(outline, drawingFrom);
    const at = end && this.viewport.camera.toScreen(end);
    if (at) this.shape(at, RADII.end, SIDES.circle, "transparent", INK.paper);
  }

  private drawLine({ middle, edges }: Line, ink: string, edgeInk: string): void {
    for (const edge of edges) this.strokeWorld(edge, edgeInk, 1);
    this.strokeWorld(middle, `${INK.dark}90`, 4);
    this.strokeWorld(middle, ink, 2);
  }

  /** An arrowhead a little way from the start. */
  private drawDirection(middle: Vector3[]): void {
    const FROM_START = 26;
    const { camera } = this.viewport;
    const start = middle[0] && camera.toScreen(middle[0]);
    if (!start) return;
    for (const place of middle) {
      const way = camera.toScreen(place)?.sub(start);
      if (!way || way.length() < FROM_START) continue;
      this.shape(
        way.setLength(FROM_START).clone().add(start),
        RADII.knob,
        SIDES.triangle,
        INK.path,
        INK.dark,
        way.angle(),
      );
      return;
    }
  }

  /** A camera has no mesh, so it is shown as its field of view. */
  private drawRider(): void {
    const { playback, camera, model } = this.viewport;
    const name = playback.name ?? "";
    const pose = playback.poseOf(name);
    if (!pose || this.studio.hidden.has(name) || model.movers.get(name)?.[0]?.children.length !== 0) return;
    const corner = (x: number, y: number): Vector3 =>
      new Vector3(x * 0.6, y * 0.4, -1)
        .multiplyScalar(RIDER_PIXELS * camera.metresPerPixel)
        .applyQuaternion(pose.rotation)
        .add(pose.position);
    const corners = [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1), corner(-1, -1)];
    this.strokeWorld(corners, INK.rider, 1.5);
    for (const far of corners) this.strokeWorld([pose.position, far], INK.rider, 1.5);
  }

  private inkOf(grip: Grip): string {
    if (grip.kind === "knob") return KNOB_INKS[grip.name];
    return grip.kind === "warning" ? INK.warning : INK.paper;
  }

  private drawPoints(grips: { at: Vector2; index: number }[]): void {
    const selected = new Set(this.studio.selection);
    let last: Vector2 | undefined;
    grips.forEach(({ at, index }, i) => {
      const isNear = (other?: Vector2): boolean => other !== undefined && other.distanceTo(at) < CROWDED;
      const isSelected = selected.has(index);
      if (!isSelected && isNear(last)) return;
      last = at;
      const isCrowded = !isSelected && i > 0 && (isNear(grips[i - 1]?.at) || isNear(grips[i + 1]?.at));
      const sides = this.studio.outline?.points[index]?.isCorner ? SIDES.square : SIDES.circle;
      const [fill, edge] = isSelected ? [INK.path, INK.paper] : [INK.paper, isCrowded ? "transparent" : INK.dark];
      this.shape(at, isCrowded ? RADII.crowded : RADII.point, sides, fill, edge, Math.PI / 4);
    });
  }

  private drawGrip(grip: Grip): void {
    if (grip.kind === "knob") {
      this.drawKnob(grip);
    } else if (grip.kind === "warning") {
      this.shape(grip.at, RADII.warning, SIDES.circle, INK.warning, INK.dark);
      Object.assign(this.pen, { fillStyle: INK.dark, textAlign: "center", font: `bold ${FONT}` });
      this.pen.fillText("!", grip.at.x, grip.at.y + 1);
    } else {
      this.shape(grip.at, grip.kind === "end" ? RADII.point : RADII.handle, SIDES.circle, INK.dark, INK.paper);
    }
  }

  private drawKnob({ name, at, root }: Knob): void {
    const angle = at.clone().sub(root).angle();
    const ink = KNOB_INKS[name];
    if (name === "roll") this.shape(at, RADII.knob, SIDES.circle, ink, INK.dark);
    else if (name === "scale") this.shape(at, RADII.knob, SIDES.square, ink, INK.dark, angle + Math.PI / 4);
    else this.shape(at, RADII.knob, name.endsWith("edge") ? SIDES.square : SIDES.triangle, ink, INK.dark, angle);
  }

  private drawFeedback(): void {
    const { marquee, reading, insertion, landing } = this.tools.drags.feedback;
    if (marquee) {
      const size = marquee.getSize(new Vector2());
      Object.assign(this.pen, { fillStyle: `${INK.path}20`, strokeStyle: INK.path, lineWidth: 1 });
      this.pen.fillRect(marquee.min.x, marquee.min.y, size.x, size.y);
      this.pen.strokeRect(marquee.min.x, marquee.min.y, size.x, size.y);
    }
    if (insertion) this.shape(insertion, RADII.point, SIDES.circle, INK.dark, INK.path);
    if (landing) this.drawLanding(landing);
    const text = reading?.text ?? (insertion ? "insert" : this.tools.hovered.action);
    const at = reading?.at ?? this.pointer.cursor?.at;
    if (text && at) this.label(text, at);
  }

  private drawLanding({ at, isEnd }: Landing): void {
    this.shape(at, RADII.end, SIDES.circle, `${INK.dark}90`, INK.landing);
    this.shape(at, RADII.handle, SIDES.circle, INK.landing, "transparent");
    this.label(isEnd ? "join" : "junction", at);
  }

  private label(text: string, at: Vector2): void {
    const [ASIDE, PADDING, HEIGHT] = [14, 6, 20];
    const { pen } = this;
    Object.assign(pen, { font: FONT, textAlign: "left", fillStyle: `${INK.dark}e0` });
    pen.fillRect(at.x + ASIDE, at.y + ASIDE, pen.measureText(text).width + 2 * PADDING, HEIGHT);
    pen.fillStyle = INK.paper;
    pen.fillText(text, at.x + ASIDE + PADDING, at.y + ASIDE + HEIGHT / 2);
  }

  /** A regular polygon, with a corner at `angle`. */
  private shape(at: Vector2, radius: number, sides: number, fill: string, edge: string, angle = 0): void {
    const { pen } = this;
    pen.beginPath();
    const reach = sides === SIDES.circle ? radius : radius * Math.SQRT2 ** 0.5;
    for (let side = 0; side < sides; ++side) {
      const turn = angle + (2 * Math.PI * side) / sides;
      pen.lineTo(at.x + reach * Math.cos(turn), at.y + reach * Math.sin(turn));
    }
    pen.closePath();
    Object.assign(pen, { fillStyle: fill, strokeStyle: edge, lineWidth: 1.5 });
    pen.fill();
    pen.stroke();
  }

  private strokeWorld(places: Vector3[], ink: string, width: number, dashes: number[] = []): void {
    this.pen.setLineDash(dashes);
    this.stroke(
      places.map((place) => this.viewport.camera.toScreen(place)),
      ink,
      width,
    );
    this.pen.setLineDash([]);
  }

  /** The line is broken where a place is behind the eye. */
  private stroke(places: (Vector2 | null)[], ink: string, width: number): void {
    const { pen } = this;
    pen.beginPath();
    places.forEach((at, i) => {
      if (at && places[i - 1]) pen.lineTo(at.x, at.y);
      else if (at) pen.moveTo(at.x, at.y);
    });
    Object.assign(pen, { strokeStyle: ink, lineWidth: width });
    pen.stroke();
  }
}
