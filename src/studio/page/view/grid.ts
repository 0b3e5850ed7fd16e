// The grid that points snap to. It is level, but stands upright in the side view.
import { BufferAttribute, BufferGeometry, Color, LineBasicMaterial, LineSegments, Vector3 } from "three";
import type { Camera } from "./camera";

const LINES_EACH_WAY = 100;
const BOLD_EVERY = 5;
const FAINT = new Color("#262b33");
const BOLD = new Color("#353c47");

export class Grid {
  readonly lines: LineSegments;

  constructor() {
    const positions: number[] = [];
    const colours: number[] = [];
    const reach = LINES_EACH_WAY;
    for (let i = -reach; i <= reach; ++i) {
      positions.push(i, 0, -reach, i, 0, reach, -reach, 0, i, reach, 0, i);
      for (let end = 0; end < 4; ++end) (i % BOLD_EVERY === 0 ? BOLD : FAINT).toArray(colours, colours.length);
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
