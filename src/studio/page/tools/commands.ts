// Every command, with its keys. The toolbar, the keyboard and the list of keys are all made from this one table.
import { Vector2 } from "three";
import { canDeletePath, deletePath } from "../state/path_edits";
import type { Studio } from "../state/studio";
import type { Task } from "../state/task_queue";
import type { ViewName } from "../view/camera";
import type { Viewport } from "../view/viewport";
import type { Actions } from "./actions";

export interface Command {
  label: string;
  /** As `KeyboardEvent.key` has them, with letters as capitals, after any `Ctrl+` and `Shift+`. */
  keys: string[];
  run(event: { key: string; shiftKey: boolean }): ReturnType<Task>;
  isOn?: () => boolean;
  isEnabled?: () => boolean;
}

interface Dialogs {
  showExport(): void;
  showKeys(): void;
}

const ARROWS: Record<string, Vector2> = {
  ArrowLeft: new Vector2(-1, 0),
  ArrowRight: new Vector2(1, 0),
  ArrowUp: new Vector2(0, -1),
  ArrowDown: new Vector2(0, 1),
};
const ORBITS: Record<string, Vector2> = {
  J: new Vector2(1, 0),
  L: new Vector2(-1, 0),
  I: new Vector2(0, 1),
  K: new Vector2(0, -1),
};
const ORBIT_PIXELS = 30;
const ZOOM_STEP = 1.25;

function fileCommands(studio: Studio, dialogs: Dialogs): Record<"undo" | "redo" | "save" | "export" | "keys", Command> {
  const { documents } = studio;
  const save = async (): Promise<void> => {
    await studio.disk.save();
    if (studio.builder.fault && !studio.builder.isBusy && studio.notice)
      studio.notice.text += " The scene will not build until its error is mended.";
    await studio.listFiles();
  };
  return {
    undo: {
      label: "Undo",
      keys: ["Ctrl+Z"],
      run: () => studio.undo(),
      isEnabled: () => documents.canUndo || studio.target.sketch !== null,
    },
    redo: {
      label: "Redo",
      keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
      run: () => documents.redo(),
      isEnabled: () => documents.canRedo,
    },
    save: { label: "Save", keys: ["Ctrl+S"], run: save },
    export: { label: "Export", keys: ["Ctrl+E"], run: () => dialogs.showExport() },
    keys: { label: "Keys", keys: ["?"], run: () => dialogs.showKeys() },
  };
}

type PathCommand =
  | "pen"
  | "select"
  | "snap"
  | "finish"
  | "add"
  | "remove"
  | "close"
  | "all"
  | "next"
  | "nudge"
  | "lift";

function pathCommands(studio: Studio, actions: Actions): Record<PathCommand, Command> {
  const tool = (label: string, key: string, name: Studio["tool"]): Command => ({
    label,
    keys: [key],
    run: () => actions.chooseTool(name),
    isOn: () => studio.tool === name,
  });
  const toggleSnapping = (): void => {
    studio.isSnapping = !studio.isSnapping;
  };
  return {
    pen: tool("Pen", "P", "pen"),
    select: tool("Select", "V", "select"),
    snap: { label: "Snap", keys: ["G"], run: toggleSnapping, isOn: () => studio.isSnapping },
    finish: { label: "Finish drawing, or deselect", keys: ["Escape", "Enter"], run: () => actions.finish() },
    add: { label: "Add a point after the selected one", keys: ["N"], run: () => actions.addPoint() },
    remove: {
      label: "Remove the selected points",
      keys: ["Delete", "Backspace"],
      run: () => actions.editSelection("remove"),
    },
    close: { label: "Close or open the path", keys: ["C"], run: () => actions.toggleClosed() },
    all: { label: "Select every point", keys: ["Ctrl+A"], run: () => actions.selectAll() },
    next: {
      label: "Select the point before or after; the second pair adds it",
      keys: [",", ".", "<", ">"],
      run: ({ key }) => actions.selectNext(",<".includes(key) ? -1 : 1, "<>".includes(key)),
    },
    nudge: {
      label: "Nudge, by a square with Shift; or pan",
      keys: Object.keys(ARROWS),
      run: ({ key, shiftKey }) => actions.nudge(ARROWS[key] ?? new Vector2(), shiftKey),
    },
    lift: {
      label: "Raise or lower",
      keys: ["PageUp", "PageDown"],
      run: ({ key, shiftKey }) => actions.nudge(key === "PageUp" ? "up" : "down", shiftKey),
    },
  };
}

function listCommands(studio: Studio, actions: Actions): Record<"newPath" | "nextPath" | "deletePath", Command> {
  return {
    newPath: {
      label: "New path",
      keys: ["B"],
      run: () => studio.beginPath(),
      isEnabled: () => studio.outline !== null,
    },
    nextPath: {
      label: "Edit the path before or after",
      keys: ["[", "]"],
      run: ({ key }) => actions.chooseNextPath(key === "[" ? -1 : 1),
    },
    deletePath: {
      label: "Delete path",
      keys: ["Ctrl+Delete", "Ctrl+Backspace"],
      run: () => deletePath(studio),
      isEnabled: () => canDeletePath(studio),
    },
  };
}

function viewCommands(viewport: Viewport): Record<ViewName | "frame" | "zoom" | "orbit" | "play" | "seat", Command> {
  const { camera, playback } = viewport;
  const view = (label: string, key: string, name: ViewName): Command => ({
    label,
    keys: [key],
    run: () => camera.show(name),
    isOn: () => camera.view === name,
  });
  const orbit = (key: string): void =>
    camera.orbit((ORBITS[key] ?? new Vector2()).clone().multiplyScalar(ORBIT_PIXELS));
  return {
    plan: view("Plan", "1", "plan"),
    side: view("Side", "2", "side"),
    perspective: view("Perspective", "3", "perspective"),
    frame: { label: "Frame all", keys: ["F"], run: () => viewport.frameAll() },
    zoom: {
      label: "Zoom",
      keys: ["+", "=", "-"],
      run: ({ key }) => camera.zoom(key === "-" ? ZOOM_STEP : 1 / ZOOM_STEP),
    },
    orbit: { label: "Orbit", keys: Object.keys(ORBITS), run: ({ key }) => orbit(key) },
    play: { label: "Play", keys: ["R"], run: () => playback.togglePlaying(), isOn: () => playback.isPlaying },
    seat: { label: "From the seat", keys: ["T"], run: () => playback.toggleSeat(), isOn: () => playback.isSeated },
  };
}

export type Commands = ReturnType<typeof fileCommands> &
  ReturnType<typeof pathCommands> &
  ReturnType<typeof listCommands> &
  ReturnType<typeof viewCommands>;

export function makeCommands(studio: Studio, viewport: Viewport, actions: Actions, dialogs: Dialogs): Commands {
  return {
    ...pathCommands(studio, actions),
    ...listCommands(studio, actions),
    ...viewCommands(viewport),
    ...fileCommands(studio, dialogs),
  };
}
