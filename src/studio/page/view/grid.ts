// The grid that points snap to. It is level, but stands upright in the side view.
import { BufferAttribute, BufferGeometry, Color, LineBasicMaterial, LineSegments, MathUtils, Vector3 } from "three";
import type { Camera } from "./camera";

export const BACKGROUND = new Color("#1b1f25");
const LINES_EACH_WAY = 100;
const BOLD_EVERY = 5;
const FAINT = new Color("#262b33");
const BOLD = new Color("#353c47");

export class Grid {
  readonly lines: LineSegments;

  constructor() {
    const positions: number[] = [];
    const colours: number[] = [];
    const addEnd = (x: number, z: number, ink: Color): void => {
      const fading = MathUtils.smoothstep(Math.hypot(x, z), LINES_EACH_WAY / 3, LINES_EACH_WAY);
      positions.push(x, 0, z);
      new Color().lerpColors(ink, BACKGROUND, fading).toArray(colours, colours.length);
    };
    // Lines are in short pieces, so that they can fade toward the grid's edge.
    for (let line = -LINES_EACH_WAY; line <= LINES_EACH_WAY; ++line) {
      const ink = line % BOLD_EVERY === 0 ? BOLD : FAINT;
      for (let from = -LINES_EACH_WAY; from < LINES_EACH_WAY; from += BOLD_EVERY) {
        for (const along of [from, from + BOLD_EVERY]) addEnd(line, along, ink);
        for (const along of [from, from + BOLD_EVERY]) addEnd(along, line, ink);
      }
    }
    const geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(new Float32Array(positions), 3))
      .setAttribute("color", new BufferAttribute(new Float32Array(colours), 3));
    this.lines = new LineSegments(geometry, new LineBasicMaterial({ vertexColors: true, depthWrite: false }));
    this.lines.renderOrder = -1;
  }

  follow(camera: Camera): void {
    const period = camera.gridStep * BOLD_EVERY;
    const middle = camera.target.clone().divideScalar(period).round().multiplyScalar(period);
    this.lines.scale.setScalar(camera.gridStep);
    this.lines.position.copy(camera.view === "perspective" ? middle.setY(0) : middle);
    if (camera.view === "side") this.lines.quaternion.copy(camera.lens.quaternion);
    else this.lines.quaternion.identity();
    if (camera.view === "side") this.lines.rotateOnAxis(new Vector3(1, 0, 0), Math.PI / 2);
  }
}
