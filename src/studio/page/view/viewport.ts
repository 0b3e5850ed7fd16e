// Draws the model, the ground and the grid, and finds what the cursor points at.
import { Box2, Box3, DirectionalLight, HemisphereLight, Scene, Vector2, Vector3, WebGLRenderer } from "three";
import { layersOf } from "../documents/scene";
import { placeOfEnd } from "../engine/outline";
import type { Studio } from "../state/studio";
import { Camera } from "./camera";
import { BACKGROUND, Grid } from "./grid";
import { GroundView } from "./ground";
import { ModelView } from "./model_view";
import { Playback } from "./playback";

const SKY = "#9dbbd8";
const LEAST_SPAN = 4;
const NEAR_THE_PATH = 0.05;
const EDGE_PIXELS = 20;

function cornersOf({ min, max }: Box3): Vector3[] {
  return [min.x, max.x].flatMap((x) => [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new Vector3(x, y, z))));
}

function litScene(): Scene {
  const sun = new DirectionalLight("#fff6e8", 2);
  sun.position.set(-0.5, 1, 0.7);
  return new Scene().add(sun, new HemisphereLight("#dfe9ff", "#70685c", 1.6));
}

export class Viewport {
  readonly camera = new Camera();
  readonly playback: Playback;
  readonly model: ModelView;

  private readonly renderer: WebGLRenderer;
  /** The ground is only a coarse copy, so it is drawn behind the model, where it cannot hide a road that lies on it. */
  private readonly backdrop = litScene();
  private readonly stage = litScene();
  private readonly grid = new Grid();
  private ground: GroundView | null = null;
  private isStale = true;

  constructor(
    private readonly studio: Studio,
    canvas: HTMLCanvasElement,
    redraw: () => void,
  ) {
    const invalidate = (): void => {
      this.isStale = true;
      redraw();
    };
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.autoClear = false;
    this.playback = new Playback(studio.builder);
    this.model = new ModelView(invalidate);
    this.stage.add(this.model.layers);
    this.backdrop.add(this.grid.lines);
    this.camera.changed.listen(invalidate);
    this.playback.changed.listen(invalidate);
    canvas.addEventListener("webglcontextrestored", invalidate);
    const fit = (): void => this.camera.resize(canvas.clientWidth, canvas.clientHeight);
    new ResizeObserver(fit).observe(canvas);
    fit();
  }

  /** The place under the cursor: on the ground if there is any, and otherwise level with `through`. */
  placeAt(screen: Vector2, through: Vector3): Vector3 {
    this.catchUp();
    const onGround = this.camera.view === "side" ? null : this.ground?.hit(this.camera.rayAt(screen));
    return onGround ?? this.camera.onWorkingPlane(screen, through);
  }

  frameAll(): void {
    this.catchUp();
    const box = new Box3();
    for (const layer of this.model.layers.children) if (layer.visible) box.expandByObject(layer);
    const { lines: own = [], others: rest = [], points = [] } = this.studio.outline ?? {};
    const lines = [...own, ...rest];
    const path = [...lines.flatMap((line) => line.middle), ...points.map((point) => point.position)];
    // The path fits more tightly than a box does, and serves wherever the model keeps near it.
    const near = new Box3().setFromPoints(path);
    near.expandByScalar(NEAR_THE_PATH * near.getSize(new Vector3()).length());
    const others = box.isEmpty()
      ? lines.length === 0
        ? this.ground?.bounds
        : null
      : near.containsBox(box)
        ? null
        : box;
    if (others) this.camera.frame([...path, ...cornersOf(others)], LEAST_SPAN);
    else if (lines.length > 0) this.camera.frame(path, LEAST_SPAN);
  }

  keepEndInView(): void {
    const end = this.studio.outline && placeOfEnd(this.studio.outline, "end");
    const at = end && this.camera.toScreen(end);
    if (!at || !new Box2(new Vector2(), this.camera.size).expandByScalar(-EDGE_PIXELS).containsPoint(at))
      this.frameAll();
  }

  /** Draws only if something that it shows has changed, since most changes are to the overlay and the panels. */
  draw(): void {
    this.playback.tick();
    this.catchUp();
    if (!this.isStale) return;
    this.isStale = false;
    const { renderer, camera, playback } = this;
    const { domElement } = renderer;
    const pixels = camera.size.clone().multiplyScalar(devicePixelRatio).floor();
    if (domElement.width !== pixels.x || domElement.height !== pixels.y) renderer.setSize(pixels.x, pixels.y, false);
    const seat = playback.isSeated ? playback.seatLens(camera.size.x / camera.size.y) : null;
    this.grid.follow(camera);
    this.grid.lines.visible = !seat;
    renderer.setClearColor(seat ? SKY : BACKGROUND);
    renderer.clear();
    renderer.render(this.backdrop, seat ?? camera.lens);
    renderer.clearDepth();
    renderer.render(this.stage, seat ?? camera.lens);
  }

  private catchUp(): void {
    const { builder, ground, hidden } = this.studio;
    if (this.model.show(builder.model)) this.isStale = true;
    for (const layer of this.model.layers.children) {
      if (layer.visible === hidden.has(layer.name)) [layer.visible, this.isStale] = [!layer.visible, true];
    }
    for (const [name, cars] of this.model.movers) {
      cars.forEach((car, index) => {
        const pose = this.playback.poseOf(name, index);
        if (pose) car.position.copy(pose.position);
        if (pose) car.quaternion.copy(pose.rotation);
      });
    }
    if (ground !== (this.ground?.ground ?? null)) {
      this.ground?.dispose();
      this.ground = ground && new GroundView(ground);
      if (this.ground) this.backdrop.add(this.ground.mesh);
      this.isStale = true;
    }
    // The coarse copy is of the old ground, and would show over a cutting in the real one.
    const hasLand = layersOf(this.studio.documents.scene).some(
      (layer, index) => layer.kind === "terrain" && !hidden.has(builder.model.names[index] ?? ""),
    );
    if (this.ground?.mesh.visible === hasLand) [this.ground.mesh.visible, this.isStale] = [!hasLand, true];
  }
}
