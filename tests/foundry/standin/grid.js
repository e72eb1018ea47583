// Scenes and their grids. In an offset, `i` is the row and `j` the column.

import { Document } from "./documents.js";

class Gridless {
  isGridless = true;
  isSquare = false;
  isHexagonal = false;
  constructor({ type, size = 100, distance = 5, units = "ft", diagonals = 0 }) {
    Object.assign(this, { type, size, distance, units, diagonals });
  }
  sizeOf({ width, height }) {
    return { width: width * this.size, height: height * this.size };
  }
  snap({ x, y }) {
    return { x, y };
  }
  /** The centres of a token's cells, from its corner. */
  centresOf() {
    return [];
  }
  stepsBetween() {
    return 1;
  }
}

class Squares extends Gridless {
  isGridless = false;
  isSquare = true;
  getOffset({ x, y }) {
    return { i: Math.floor(y / this.size), j: Math.floor(x / this.size) };
  }
  getCenterPoint(coordinates) {
    const { i, j } = "i" in coordinates ? coordinates : this.getOffset(coordinates);
    return { x: (j + 0.5) * this.size, y: (i + 0.5) * this.size };
  }
  snap({ x, y, width }) {
    const step = this.size * Math.min(width, 1);
    return { x: Math.round(x / step) * step, y: Math.round(y / step) * step };
  }
  centresOf({ width, height }) {
    const across = (cells) =>
      Array.from({ length: Math.ceil(cells) }, (_, n) => (n + Math.min(cells, 1) / 2) * this.size);
    return across(height).flatMap((y) => across(width).map((x) => ({ x, y })));
  }
  stepsBetween(a, b) {
    return Math.round(Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) / this.size);
  }
}

/** Worked out for rows of pointed hexes; columns are the same with x and y swapped. */
class Hexes extends Gridless {
  isGridless = false;
  isHexagonal = true;
  columns = this.type > 3;
  even = this.type % 2 === 1;
  tall = (this.size * 2) / Math.sqrt(3);
  turn(along, down) {
    return this.columns ? { x: down, y: along } : { x: along, y: down };
  }
  getCenterPoint(coordinates) {
    const { i, j } = "i" in coordinates ? coordinates : this.getOffset(coordinates);
    const [line, place] = this.columns ? [j, i] : [i, j];
    const shifted = (Math.abs(line) % 2 === 0) === this.even;
    return this.turn((place + (shifted ? 0.5 : 0)) * this.size, (line * 0.75 + 0.5) * this.tall);
  }
  getOffset({ x, y }) {
    const [along, down] = this.columns ? [y, x] : [x, y];
    const near = [-1, 0, 1].flatMap((a) =>
      [-1, 0, 1].map((b) => {
        const [line, place] = [Math.floor(down / (0.75 * this.tall)) + a, Math.round(along / this.size) + b];
        return this.columns ? { i: place, j: line } : { i: line, j: place };
      }),
    );
    const away = (offset) => Math.hypot(this.getCenterPoint(offset).x - x, this.getCenterPoint(offset).y - y);
    return near.sort((a, b) => away(a) - away(b))[0];
  }
  getVertices(coordinates) {
    const { x, y } = this.getCenterPoint(coordinates);
    return [0, 1, 2, 3, 4, 5].map((n) => {
      const angle = ((n + (this.columns ? 0 : 0.5)) * Math.PI) / 3;
      return { x: x + (Math.cos(angle) * this.tall) / 2, y: y + (Math.sin(angle) * this.tall) / 2 };
    });
  }
  sizeOf({ width }) {
    const { x, y } = this.turn(width * this.size, (0.75 * width + 0.25) * this.tall);
    return { width: x, height: y };
  }
  centresOf({ width }) {
    const lines = { 1: [1], 2: [2, 1], 3: [2, 3, 2] }[width];
    return lines.flatMap((count, line) =>
      Array.from({ length: count }, (_, n) =>
        this.turn(((width - count + 1) / 2 + n) * this.size, (line * 0.75 + 0.5) * this.tall),
      ),
    );
  }
  snap(position) {
    const [first] = this.centresOf(position);
    const { x, y } = this.getCenterPoint({ x: position.x + first.x, y: position.y + first.y });
    return { x: Math.round(x - first.x), y: Math.round(y - first.y) };
  }
  stepsBetween(a, b) {
    const [along, down] = (this.columns ? ["y", "x"] : ["x", "y"]).map((axis) => Math.abs(a[axis] - b[axis]));
    const lines = down / (0.75 * this.tall);
    return Math.round(Math.max(lines, along / this.size + lines / 2));
  }
}

export class Scene extends Document {
  static documentName = "Scene";
  static defaults = {
    width: 1200,
    height: 1000,
    padding: 0.25,
    tokenVision: true,
    environment: { darknessLevel: 0, globalLight: { enabled: false } },
  };
  get grid() {
    const { grid } = this._source;
    return new ([Gridless, Squares][grid.type] ?? Hexes)(grid);
  }
  get dimensions() {
    const pad = (length) => Math.ceil((length * this.padding) / this.grid.size) * this.grid.size;
    return { sceneX: pad(this.width), sceneY: pad(this.height), sceneWidth: this.width, sceneHeight: this.height };
  }
  get tokens() {
    return this.collection("Token");
  }
  get walls() {
    return this.collection("Wall");
  }
  get lights() {
    return this.collection("AmbientLight");
  }
  get regions() {
    return this.collection("Region");
  }
}
