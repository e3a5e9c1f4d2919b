// What data.js holds; data.c writes it. A level is named by its index in ATLAS.levels.

/** x, y, width and height, in the pixels of a level's picture. */
type Box = [number, number, number, number];

interface Door {
  /** Missing if it leads to no level of this atlas. It has `target` then. */
  to?: number;
  target?: string;
  name?: string;
  box?: Box;
  /** In the level that it leads to. */
  arrival?: Box;
  isEdge?: boolean;
}

interface Fault {
  text: string;
  kind: "error" | "warning" | "lost";
  box?: Box;
}

interface Level {
  name: string;
  title: string;
  width: number;
  height: number;
  picture: string;
  thumbnail: string;
  thumbnailWidth: number;
  /** The folder of its tiles, each of which is called SHRINK-COLUMN-ROW.png. */
  tiles: string;
  /** From the largest, with the size of a tile. Where none has a shrink of 1, the picture serves. */
  tilings: { shrink: number; width: number; height: number }[];
  /** Empty unless it is a world. A part that could not be drawn has no `level`. */
  parts: { level?: number; box: Box; depth: number }[];
  objects: { name?: string; class?: string; box: Box }[];
  doors: Door[];
  faults: Fault[];
}

declare const ATLAS: { levels: Level[] };
