// Queens in three and four dimensions.

import { group, numberField, saveFile } from "./panel.js";
import { Shown } from "./shown.js";
import { drawSlices } from "./slices.js";
import { LAST_NUMBER, Solutions } from "./solutions.js";
import { FIRST_CAMERA, moved } from "./viewer/camera.js";
import { button, choice, counted, element, labelled, row } from "./viewer/dom.js";
import { attacksInCube } from "./viewer/rules.js";
import { AXIS_NAMES } from "./viewer/stage.js";
import { Viewer } from "./viewer/viewer.js";

/** @import { Result } from "./api.js" */
/** @import { Link } from "./link.js" */
/** @import { Panel } from "./panel.js" */
/** @import { Page } from "./solutions.js" */

/** @type {Record<string, string>} */
const ABOUT = {
  3: "In a cube a queen attacks along 13 lines. A full solution has N² queens on side N.",
  4: "In four dimensions a queen attacks along 40 lines. At most N³ queens fit on side N.",
};
/** @type {Record<string, number>} */
const FIRST_SIDES = { 3: 11, 4: 5 };
/** @type {Record<string, number>} */
const LONGEST_SIDES = { 3: 32, 4: 17 };
/** Up to this side, the search for all full solutions takes about a second. */
const LONGEST_QUICK_SIDE = 15;
/** A longer side needs more memory than the server gives a job. */
const LONGEST_FULL_SIDE = 18;
const FULL_LIMITS = `Up to side ${LONGEST_FULL_SIDE}. Sides above ${LONGEST_QUICK_SIDE} are slow.`;
/** The least side on which a full cube is known that is not linear. */
const NONLINEAR_SIDE = 29;
/** The least side above 1 that has full solutions in four dimensions. They are all linear. */
const FULL_SIDE_OF_FOUR = 17;
const LISTS = {
  all: "all solutions",
  rotations: "unique up to rotations",
  mirrors: "unique up to mirrors too",
  shifts: "unique up to shifts too",
  nonlinear: `not linear, on side ${NONLINEAR_SIDE}`,
};

/** Each search has a seed of its own, so that a second may do better. */
let seed = 0;

export class CubeView {
  #panel;
  /** @type {Shown<{ side: number, dim: number }>} */
  #shown;
  #solutions;
  #sideField;
  #list;
  /** The controls that only three dimensions have, and those of four. */
  #onlyIn;
  #stepping;
  #about = new Text();
  #viewer = new Viewer();
  #slices = element("div", { className: "flat" });
  #seconds = 2;

  /**
   * @param {Link} link
   * @param {Panel} panel
   */
  constructor(link, panel) {
    this.#panel = panel;
    const changeDim = () => this.#resize(FIRST_SIDES[dims.value], +dims.value);
    const dims = choice({ 3: "3", 4: "4" }, changeDim, link.text("dim"));
    const [dim, longest] = [+dims.value, LONGEST_SIDES[dims.value]];
    const side = link.whole("side", FIRST_SIDES[dim], 1, longest);
    const view = { draw: () => this.#draw(), state: () => this.#state() };
    const shown = (this.#shown = new Shown(link, panel, { side, dim }, view));
    this.#sideField = numberField(side, 1, longest, (chosen) =>
      this.#resize(chosen, shown.problem.dim),
    );
    this.#solutions = new Solutions(panel, shown, {
      task: () => this.#listTask(),
      doing: "Searching for every full solution",
      sift: async (page) => (this.#isNonlinear ? this.#withoutLinear(page) : page),
      show: ({ queens }, number) =>
        shown.show({ origin: "list", queens, number, value: `${queens.length}` }),
      none: () => {
        this.#learnThatNoneIsFull();
        return shown.answer.origin === "search" ? this.#report() : this.#place();
      },
      report: () => this.#report(),
    });
    this.#list = choice(LISTS, () => this.#relist(), link.text("list"));
    this.#stepping = element("fieldset", { className: "bare" }, this.#solutions.element);
    const limits = element("p", { className: "note" }, FULL_LIMITS);
    const nonlinear = button("A cube that is not linear", () => {
      this.#list.value = "nonlinear";
      this.#relist();
    });
    const list = labelled("List", this.#list);
    const four = button(`Those of side ${FULL_SIDE_OF_FOUR}, the least with any`, () =>
      this.#resize(FULL_SIDE_OF_FOUR, 4),
    );
    const [inThree, inFour] = [row(nonlinear), row(four)];
    this.#onlyIn = { 3: [list, limits, inThree], 4: [inFour] };
    const search = button("Search", () => this.#place());
    const seconds = numberField(this.#seconds, 1, 3600, (chosen) => (this.#seconds = chosen));
    panel.stage.append(this.#viewer.element, this.#slices);
    panel.fill({
      about: this.#about,
      controls: [
        group("Cube", row(labelled("Side", this.#sideField), labelled("Dimensions", dims))),
        group("Full solutions", list, this.#stepping, limits, inThree, inFour),
        group("As many queens as fit", row(search, labelled("Seconds", seconds))),
      ],
      placement: () => ({
        board: { shape: "cube", ...shown.problem },
        queens: shown.answer.queens,
        marks: { sight: this.#sight() },
      }),
      downloads: [button("PNG of the 3D view", () => this.#snapshot())],
    });
    this.#viewer.onchange = () => {
      this.#slices.replaceChildren(drawSlices(this.#viewer));
      shown.amend();
    };
    this.#open(link);
  }

  get #isNonlinear() {
    return this.#list.value === "nonlinear";
  }

  /** Whether the chosen list can be had on this cube. */
  get #isListable() {
    const { side, dim } = this.#shown.problem;
    if (dim === 4) return side === FULL_SIDE_OF_FOUR && !this.#isNonlinear;
    return this.#isNonlinear ? side === NONLINEAR_SIDE : side <= LONGEST_FULL_SIDE;
  }

  /** @param {Link} link */
  #open(link) {
    const { side, dim } = this.#shown.problem;
    const [yaw, pitch, zoom] = Object.entries(FIRST_CAMERA).map(([name, usual]) =>
      link.number(name, usual, -360, 360),
    );
    if (this.#isNonlinear && !this.#isListable) this.#list.value = "all";
    // No more can be legal, and many more would take long to check.
    const queens = link.cells("queens", dim, side).slice(0, side ** (dim - 1));
    const isLegal = queens.length > 0 && attacksInCube(queens).faulty.length === 0;
    const number = this.#isListable ? link.whole("solution", 0, 0, LAST_NUMBER) : 0;
    const bound = link.whole("bound", 0, 0, LAST_NUMBER);
    this.#shown.show({
      origin: queens.length > 0 ? "link" : "blank",
      queens,
      number,
      value: isLegal ? `${queens.length}` : undefined,
      claim: isLegal && number === 0 && bound > 0 ? { bound } : undefined,
    });
    this.#viewer.change({
      camera: moved({ yaw, pitch, zoom }, {}),
      axis: AXIS_NAMES.indexOf(link.text("show") ?? ""),
      level: link.whole("level", 1, 1, side),
      slice: [link.whole("cube", 1, 1, side)],
      selected: link.whole("queen", 0, 0, LAST_NUMBER) - 1,
    });
    if (number > 0) this.#solutions.check();
    else if (this.#shown.answer.claim) this.#checkBound(bound);
    else this.#start();
  }

  /** With the camera rounded, so that a link is short. */
  #sight() {
    const { sight } = this.#viewer;
    const [yaw, pitch, zoom] = [sight.camera.yaw, sight.camera.pitch, sight.camera.zoom].map(
      (value) => +value.toFixed(2),
    );
    return { ...sight, camera: { yaw, pitch, zoom } };
  }

  #state() {
    const { problem, answer, known } = this.#shown;
    const { camera, axis, level, slice, selected } = this.#sight();
    return {
      ...problem,
      list: this.#list.value,
      ...(answer.number > 0 ? { solution: answer.number } : { bound: known.bound }),
      ...camera,
      ...(axis >= 0 && { show: AXIS_NAMES[axis], level }),
      cube: slice[0],
      queen: selected + 1 || "",
      queens: answer.queens,
    };
  }

  /** @type {(side: number, dim: number) => void} */
  #resize(side, dim) {
    if (this.#isNonlinear) this.#list.value = "all";
    this.#shown.show({ origin: "blank" }, { side, dim });
    this.#start();
  }

  /** Fills an empty cube with what is quick to find. */
  #start() {
    const { problem, answer } = this.#shown;
    const isQuick = this.#isNonlinear || problem.dim === 4 || problem.side <= LONGEST_QUICK_SIDE;
    if (answer.queens.length > 0) this.#report();
    else if (this.#isListable && isQuick) this.#solutions.go(1);
    else this.#place();
  }

  #relist() {
    if (this.#isNonlinear && !this.#isListable) {
      this.#shown.show({ origin: "blank" }, { side: NONLINEAR_SIDE, dim: 3 });
    }
    this.#stepping.disabled = !this.#isListable;
    if (this.#isListable) return this.#solutions.go(1);
    this.#panel.cancel();
    this.#shown.amend({ number: 0 });
    this.#solutions.mark();
    return this.#report();
  }

  #listTask() {
    const { side, dim } = this.#shown.problem;
    // `list-cube` gives the same list, but only after minutes.
    if (dim === 4) return { task: "count-linear", side, dim, ask: "list" };
    const task = { task: "list-cube", side, from: 0 };
    if (this.#isNonlinear) return { ...task, periodic: true, unique: "multipliers" };
    return { ...task, unique: this.#list.value === "all" ? null : this.#list.value };
  }

  /** @param {Page} page */
  async #withoutLinear(page) {
    const board = { shape: "cube", ...this.#shown.problem };
    const cubes = page.solutions.map((queens) => JSON.stringify({ board, queens })).join("\n");
    /** @type {{ linear: boolean }[] | undefined} */
    const kinds = await this.#panel.run({ task: "describe-cubes", cubes }, "Sorting the cubes");
    if (!kinds) return undefined;
    if (!Array.isArray(kinds)) return { ...page, solutions: [], total: null };
    const solutions = page.solutions.filter((_, index) => !kinds[index].linear);
    return { ...page, solutions, total: solutions.length };
  }

  #learnThatNoneIsFull() {
    this.#shown.learn({ bound: `${this.#shown.problem.side ** 2 - 1}` });
  }

  /** @param {number} claimed A link's bound, which is proved again by the searches that give one. */
  async #checkBound(claimed) {
    const shown = this.#shown;
    const isOpen = () => claimed < +(shown.known.bound ?? Infinity);
    if (isOpen()) {
      const task = { task: "place-cube", ...shown.problem, steps: 0 };
      /** @type {Result | undefined} */
      const result = await this.#panel.run(task, "Checking the link");
      if (!result) return;
      shown.learn({ bound: result.bound });
    }
    if (isOpen() && this.#isListable && !this.#isNonlinear) {
      /** @type {Page | undefined} */
      const page = await this.#panel.run(this.#listTask(), "Checking the link");
      if (!page) return;
      if (page.total === 0) this.#learnThatNoneIsFull();
    }
    shown.amend({ claim: undefined });
    this.#report();
  }

  async #place() {
    const shown = this.#shown;
    const task = { task: "place-cube", ...shown.problem, seconds: this.#seconds, seed: seed++ };
    const doing = `${this.#shortfall()}Placing queens`;
    /** @type {Result | undefined} */
    const result = await this.#panel.run(task, doing, ({ pieces, best, bound }) => {
      shown.learn({ pieces, value: best, bound });
      if (shown.answer.value) this.#panel.say(`${doing}: ${shown.answer.value} so far…`);
    });
    if (!result) return;
    const { queens, bound } = result;
    shown.learn({ pieces: queens && { queens, rooks: [] }, value: `${queens?.length}`, bound });
    shown.amend({ claim: undefined });
    this.#report();
  }

  #draw() {
    const { problem, answer } = this.#shown;
    const [{ side, dim }, { queens }] = [problem, answer];
    // While a search redraws the cube, the field may hold a half-typed number.
    if (side !== this.#viewer.cube.side || dim !== this.#viewer.cube.dim) {
      Object.assign(this.#sideField, { max: `${LONGEST_SIDES[dim]}`, value: `${side}` });
    }
    this.#about.data = ABOUT[dim];
    this.#stepping.disabled = !this.#isListable;
    for (const [own, controls] of Object.entries(this.#onlyIn)) {
      for (const control of controls) control.hidden = +own !== dim;
    }
    this.#solutions.mark();
    this.#panel.stage.classList.toggle("four", dim === 4);
    const attacks = answer.value ? { faulty: [], links: [] } : attacksInCube(queens);
    this.#viewer.show({ side, dim, queens, blocked: [], ...attacks });
    this.#slices.replaceChildren(drawSlices(this.#viewer));
  }

  #shortfall() {
    const { problem, known } = this.#shown;
    const isShort = Number(known.bound) < problem.side ** (problem.dim - 1);
    return isShort ? "No full solution exists. " : "";
  }

  #report() {
    const { answer, known, isProved } = this.#shown;
    const [attacked, place] = [this.#viewer.cube.faulty.length, this.#solutions.place()];
    const size = this.#shortfall() + counted(answer.queens.length, "queen");
    const kind = this.#isNonlinear ? ", not linear" : "";
    const room = known.bound ? ` At most ${known.bound} fit.` : "";
    if (place) this.#panel.say(`Solution ${place}. ${size}, no attacks${kind}.`, "good");
    else if (attacked > 0) this.#panel.say(`${attacked} queens attack each other.`, "bad");
    else if (!answer.value) this.#panel.say("Stopped before any placement was found.");
    else if (isProved) this.#panel.say(`${size}, which is the most that fit.`, "good");
    else this.#panel.say(`${size}, no attacks.${room}`, "good");
  }

  #snapshot() {
    const name = `queens-cube-${this.#viewer.cube.side}-view.png`;
    this.#viewer.paint();
    this.#viewer.canvas.toBlob((blob) => blob && saveFile(blob, name));
  }
}
