// A square or a triangle with its pieces and their attacks.

import { attacks, attacksOn, crowding, pieceName, rowLength } from "./moves.js";
import { drawRegions } from "./regions.js";
import { clamp, counted, figure, upTo } from "./viewer/dom.js";
import { scoreColour } from "./viewer/look.js";
import { holds, isSameCell } from "./viewer/rules.js";
import { OUTLINES, REGION_COLOURS } from "./viewer/tables.js";

/** @import { Board, Pieces } from "./api.js" */
/** @import { Cell } from "./viewer/rules.js" */

/** A cell is 100 units wide. The triangle's cells are hexagons, whose rows are closer. */
const HEXAGON_ROW = 86.6;
const HEXAGON = "M0-57.7 50-28.9V28.9L0 57.7-50 28.9V-28.9Z";
const SQUARE = "M-50-50H50V50H-50Z";
const DOT = "M-11 0a11 11 0 0 0 22 0a11 11 0 0 0-22 0";
const CROSS = "M-18-18 18 18M18-18-18 18";
const STAR = "M0-42 11-14 41-12 17 7 25 36 0 20-25 36-17 7-41-12-11-14Z";
/** What a puzzle draws on its cells, by class. */
const NOTES = {
  reasons: SQUARE,
  crosses: CROSS,
  targets: "M-40-40H40V40H-40Z",
  wrong: "M-42-42H42V42H-42Z",
};
/** On a longer side, scores would be too small to read. */
const LONGEST_NUMBERED_SIDE = 32;

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class BoardView {
  element = figure("svg", { class: "board" });
  /**
   * What is drawn besides the placement.
   * @type {{ added: Cell[], attacked: Cell[] }}
   */
  marks = { added: [], attacked: [] };
  /** @type {Board} */
  #board = { shape: "square", side: 1 };
  /** @type {Map<string, { cell: Cell, tile: SVGElement }>} */
  #tiles = new Map();
  #pieces = figure("g", { class: "pieces", "aria-hidden": "true" });
  #cursorMark = figure("path", { class: "cursor" });
  #cursor = [1, 1];
  #pick;
  #isPuzzle;
  /** Whether the pointer has left the cell on which it last went down. */
  #hasDragged = false;

  /**
   * @param {(cell: Cell) => void} [pick] Makes the cells answer to clicks and keys.
   * @param {(cell: Cell, isFirst: boolean) => void} [drag] Gets each cell that a drag passes. It makes
   *   the board that of a puzzle, whose cells fill all of its width.
   */
  constructor(pick, drag) {
    this.#pick = pick;
    this.#isPuzzle = drag !== undefined;
    if (drag) this.#followDrags(drag);
    this.element.role = pick ? "grid" : "img";
    if (!pick) return;
    this.element.tabIndex = 0;
    this.element.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (step && !event.altKey) this.#moveCursor(this.#cursor.map((at, axis) => at + step[axis]));
      else if (event.key === "Enter" || event.key === " ") pick(this.#cursor);
      else return;
      event.preventDefault();
    });
  }

  /** @param {(cell: Cell, isFirst: boolean) => void} drag */
  #followDrags(drag) {
    /** @param {PointerEvent} event */
    const cellAt = ({ clientX, clientY }) => {
      const toBoard = this.element.getScreenCTM()?.inverse();
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
      return [y, x].map((at) => clamp(Math.ceil(at / 100), 1, this.#board.side));
    };
    /** @type {Cell | undefined} */
    let last;
    this.element.onpointerdown = (event) => {
      const isOnCell = event.target !== this.element && event.isPrimary && event.button === 0;
      [last, this.#hasDragged] = [isOnCell ? cellAt(event) : undefined, false];
    };
    this.element.onpointerup = this.element.onpointercancel = () => (last = undefined);
    // Chromium would take a quick drag for a fling, and the next tap for its end.
    this.element.addEventListener(
      "touchmove",
      (event) => this.#hasDragged && event.preventDefault(),
      { passive: false },
    );
    this.element.onpointermove = (event) => {
      const [from, to] = [last, cellAt(event)];
      if (!from || !event.isPrimary || event.buttons === 0 || isSameCell(from, to)) return;
      if (!this.#hasDragged) {
        this.#hasDragged = true;
        // Painting replaces the cell on which the pointer went down.
        this.element.setPointerCapture(event.pointerId);
        drag(from, true);
      }
      // A quick finger skips cells between two events.
      const steps = Math.max(...to.map((at, axis) => Math.abs(at - from[axis])));
      for (const step of upTo(steps)) {
        drag(
          from.map((at, axis) => at + Math.round(((to[axis] - at) * step) / steps)),
          false,
        );
      }
      last = to;
    };
  }

  /** @param {Board} board */
  setBoard(board) {
    this.#board = board;
    const { shape, side, columns = side, scores, regions, blocked = [] } = board;
    const closed = new Set(blocked.map(String));
    const values = (scores ?? []).flatMap((line, row) =>
      line.filter((_, column) => !closed.has(`${row + 1},${column + 1}`)).map(Number),
    );
    const least = values.reduce((one, other) => Math.min(one, other), Infinity);
    const most = values.reduce((one, other) => Math.max(one, other), -Infinity);
    this.#tiles.clear();
    const rows = upTo(side).map((row) => {
      const tiles = upTo(rowLength(board, row)).map((column) => {
        const tile = this.#tile([row, column]);
        if (closed.has(`${row},${column}`)) tile.classList.add("blocked");
        else if (regions) tile.style.fill = REGION_COLOURS[regions[row - 1][column - 1] - 1] ?? "";
        else if (scores) {
          tile.style.fill = scoreColour((+scores[row - 1][column - 1] - least) / (most - least));
        }
        return tile;
      });
      return figure("g", { role: "row" }, ...tiles);
    });
    const text = Math.max(Math.max(side, columns) * 2.6, 16);
    const margin = (side < 100 ? 1.9 : 2.3) * text;
    const [width, bottom] = [100 * columns, this.#centre([side, 1])[1] + 62];
    const top = shape === "triangle" ? 6 : margin;
    this.element.setAttribute(
      "viewBox",
      this.#isPuzzle
        ? `0 0 ${width} ${width}`
        : `${-margin} ${-top} ${width + margin + 6} ${bottom + top}`,
    );
    this.element.classList.toggle("hexagons", shape === "triangle");
    this.element.classList.toggle("shaded", Boolean(scores || regions));
    // A blocked cell stands outside all regions.
    const open = regions?.map((line, y) =>
      line.map((at, x) => (closed.has(`${y + 1},${x + 1}`) ? 0 : at)),
    );
    const borders = open ? [drawRegions(open)] : [];
    this.element.replaceChildren(...rows, ...borders, this.#headings(text), this.#pieces);
    if (this.#pick) this.element.append(this.#cursorMark);
    this.#moveCursor(this.#cursor);
  }

  /**
   * @param {Pieces} placed
   * @param {Cell[]} [added] The queens to set apart.
   * @param {boolean} [isDotted] Whether to mark the cells that are attacked.
   * @param {Partial<Record<string, Cell[]>>} [notes] The cells of each kind in `NOTES`.
   */
  setPieces({ queens, rooks }, added = [], isDotted = false, notes = {}) {
    const { shape, side, scores, stars, blocked = [] } = this.#board;
    const all = [...queens, ...rooks];
    const { faulty, links } = attacksOn(this.#board, { queens, rooks });
    const lines = links.map((link) =>
      figure("path", { class: "attack", d: `M${link.map((end) => this.#centre(all[end]))}` }),
    );
    const isNumbered = scores !== undefined && side <= LONGEST_NUMBERED_SIDE;
    // Among many shaded cells, a piece must be larger than its cell to be seen.
    const sizing = isNumbered
      ? "translate(0 -13) scale(0.72)"
      : `scale(${this.#pick ? 0.88 : Math.max(0.88, side / 24)})`;
    const pieces = all.map((cell, index) => {
      const isQueen = index < queens.length;
      const piece = this.#at(
        cell,
        isQueen ? "queen" : "rook",
        stars ? STAR : isQueen ? OUTLINES.queen : OUTLINES.rook,
        sizing,
      );
      piece.classList.toggle("added", holds(added, cell));
      piece.classList.toggle("faulty", faulty.includes(index));
      return piece;
    });
    const crosses = blocked.map((cell) => this.#at(cell, "cross", CROSS));
    const taken = new Set(all.map(String));
    const numbers = isNumbered ? this.#scores(scores, taken) : [];
    const crossed = new Set(notes.crosses?.map(String));
    const attacked = this.#pick ? this.#describeCells(queens, taken, crossed) : [];
    const noted = Object.entries(NOTES).flatMap(([kind, d]) =>
      (notes[kind] ?? []).map((cell) => this.#at(cell, kind, d)),
    );
    this.marks = { added, attacked: isDotted ? attacked : [] };
    const dots = this.marks.attacked.map((cell) => this.#at(cell, "attacked", DOT));
    this.#pieces.replaceChildren(...noted, ...crosses, ...dots, ...lines, ...pieces, ...numbers);
    const held = rooks.length > 0 ? ` and ${counted(rooks.length, "rook")}` : "";
    const size = this.#board.columns
      ? `${side}×${this.#board.columns} rectangle`
      : `${shape} of side ${side}`;
    this.element.ariaLabel = `A ${size} with ${counted(queens.length, pieceName(this.#board))}${held}`;
  }

  /**
   * Names each cell for a screen reader, and returns the empty ones that are attacked.
   * @type {(queens: Cell[], taken: Set<string>, crossed: Set<string>) => Cell[]}
   */
  #describeCells(queens, taken, crossed) {
    const { shape, regions } = this.#board;
    const attacked = [];
    for (const [key, { cell, tile }] of this.#tiles) {
      const isAttacked =
        crowding(this.#board, queens, cell).length > 0 ||
        queens.some((queen) => !isSameCell(queen, cell) && attacks(this.#board, queen, cell));
      const isBlocked = tile.classList.contains("blocked");
      if (isAttacked && !isBlocked && !taken.has(key) && !crossed.has(key)) attacked.push(cell);
      const words = [
        `Row ${cell[0]}`,
        `${shape === "triangle" ? "position" : "column"} ${cell[1]}`,
        regions && `region ${regions[cell[0] - 1][cell[1] - 1]}`,
        taken.has(key) && pieceName(this.#board),
        crossed.has(key) && "crossed",
        isBlocked && "blocked",
        isAttacked && "attacked",
      ];
      tile.ariaLabel = words.filter(Boolean).join(", ");
    }
    return attacked;
  }

  /** @param {Cell} cell */
  #centre([row, column]) {
    if (this.#board.shape !== "triangle") return [100 * column - 50, 100 * row - 50];
    return [50 * (this.#board.side - row) + 100 * column - 50, HEXAGON_ROW * (row - 1) + 58];
  }

  /** @type {(cell: Cell, kind: string, d: string, sizing?: string) => SVGElement} */
  #at(cell, kind, d, sizing = "") {
    return figure("path", {
      class: kind,
      d,
      transform: `translate(${this.#centre(cell)}) ${sizing}`,
    });
  }

  /** @param {Cell} cell */
  #tile(cell) {
    const isHexagon = this.#board.shape === "triangle";
    const tones = isHexagon ? ["middle", "dark", "light"] : ["light", "dark"];
    const tone = tones[(cell[0] + cell[1]) % tones.length];
    const tile = this.#at(cell, `tile ${tone}`, isHexagon ? HEXAGON : SQUARE);
    if (this.#pick) {
      Object.assign(tile, { id: `cell-${cell.join("-")}`, role: "gridcell" });
      tile.onclick = () => {
        if (this.#hasDragged) return;
        this.#moveCursor(cell);
        this.#pick?.(cell);
      };
    }
    this.#tiles.set(`${cell}`, { cell, tile });
    return tile;
  }

  /**
   * The numbers of the rows and columns: all, or those at a round step that leaves them room.
   * @param {number} size
   */
  #headings(size) {
    const { shape, side, columns = side } = this.#board;
    const headings = figure("g", { class: "headings", "font-size": size, "aria-hidden": "true" });
    const longer = Math.max(side, columns);
    const width = size * (0.64 * `${longer}`.length + 0.4);
    const step = [1, 2, 5, 10].find((cells) => 100 * cells >= width) ?? 20;
    for (const number of upTo(longer).filter((each) => each % step === 0)) {
      const [x, y] = this.#centre([number, 1]);
      const left = x - 50 - size * (side < 100 ? 1 : 1.2);
      if (number <= side) headings.append(figure("text", { x: left, y }, `${number}`));
      if (shape === "square" && number <= columns) {
        headings.append(figure("text", { x: y, y: -size }, `${number}`));
      }
    }
    return headings;
  }

  /** @type {(scores: string[][], taken: Set<string>) => SVGElement[]} */
  #scores(scores, taken) {
    const free = [...this.#tiles].filter(([, { tile }]) => !tile.classList.contains("blocked"));
    return free.map(([key, { cell }]) => {
      const [text, [x, y]] = [scores[cell[0] - 1][cell[1] - 1], this.#centre(cell)];
      const [size, drop] = taken.has(key) ? [26, 33] : [30, 0];
      const fitted = Math.min(size, 140 / text.length);
      return figure("text", { class: "score", x, y: y + drop, "font-size": fitted }, text);
    });
  }

  /** @param {Cell} cell */
  #moveCursor([row, column]) {
    const { shape, side } = this.#board;
    const onRow = clamp(row, 1, side);
    this.#cursor = [onRow, clamp(column, 1, rowLength(this.#board, onRow))];
    this.#cursorMark.setAttribute("d", shape === "triangle" ? HEXAGON : SQUARE);
    this.#cursorMark.setAttribute(
      "transform",
      `translate(${this.#centre(this.#cursor)}) scale(0.94)`,
    );
    if (this.#pick)
      this.element.setAttribute("aria-activedescendant", `cell-${this.#cursor.join("-")}`);
  }
}
