// Queens and rooks on a board of scores.

import { BoardView } from "./board.js";
import { Chart } from "./chart.js";
import { compare, sum } from "./decimal.js";
import { attacksOn } from "./moves.js";
import { group, numberField } from "./panel.js";
import { Shown, hasPieces } from "./shown.js";
import { Solutions } from "./solutions.js";
import { Source } from "./source.js";
import { button, choice, counted, labelled, row } from "./viewer/dom.js";
import { holds } from "./viewer/rules.js";

/** @import { Board, Pieces, Progress, Result } from "./api.js" */
/** @import { Link, State } from "./link.js" */
/** @import { Panel } from "./panel.js" */
/** @import { Origin } from "./shown.js" */
/** @import { Page } from "./solutions.js" */
/** @import { Stated } from "./source.js" */

const ABOUT = "The best total, with no two pieces in a row or column. No queen shares a diagonal.";
const GOALS = { maximize: "Highest total", minimize: "Lowest total" };
const LONGEST_SIDE = 256;
/** One page of the server holds as many. */
const LONGEST_RANKING = 200;
const TIE_SECONDS = 2;
/**
 * How many placements have the best score, by the task's JSON; null if they took too long to count.
 * @type {Map<string, bigint | null>}
 */
const ties = new Map();

export class ScoresView {
  #panel;
  #source;
  /** @type {Shown<State>} */
  #shown;
  #solutions;
  #view = new BoardView();
  #chart = new Chart();
  /** @type {Board | undefined} */
  #board;
  /**
   * The numbers that the user chose, which a half-typed board may be too small for. One that is
   * left out fills the side.
   * @type {{ queens?: number, rooks?: number }}
   */
  #wanted;
  /** Whether those are a file's, so that they go with that file. */
  #areStated = false;
  #top;
  #queens = numberField(NaN, 0, LONGEST_SIDE, (queens) => this.#choose({ queens }));
  #rooks = numberField(NaN, 0, LONGEST_SIDE, (rooks) => this.#choose({ rooks }));
  #goal;
  #ranking;
  /**
   * The link, until its board has been read or replaced.
   * @type {Link | undefined}
   */
  #unopened;

  /**
   * @param {Link} link
   * @param {Panel} panel
   */
  constructor(link, panel) {
    this.#panel = panel;
    this.#unopened = link;
    const [queens, rooks] = ["queens", "rook_count"].map((name) =>
      link.text(name) === null ? undefined : link.whole(name, 0, 0, LONGEST_SIDE),
    );
    this.#wanted = { queens, rooks };
    this.#keepRetyped("queens", this.#queens);
    this.#keepRetyped("rooks", this.#rooks);
    this.#top = link.whole("top", 10, 1, LONGEST_RANKING);
    this.#goal = choice(GOALS, () => this.#choose({}), link.text("goal"));
    this.#goal.ariaLabel = "Goal";
    this.#source = new Source(link, panel, {
      edited: (origin, stated) => this.#edited(origin, stated),
      read: (board, news) => this.#setBoard(board, news),
      failed: () => this.#report(),
    });
    this.#shown = new Shown(link, panel, this.#problem(), {
      draw: (isNewProblem) => this.#draw(isNewProblem),
      state: () => this.#state(),
      minimizes: () => this.#shown.problem.goal === "minimize",
    });
    this.#solutions = new Solutions(panel, this.#shown, {
      task: () => ({ ...this.#task(), top: this.#top, from: 0 }),
      doing: "Ranking the placements",
      // The bound of a ranking need not be that of the best placement.
      watch: ({ pieces, best }) =>
        this.#shown.answer.number === 0 && this.#shown.learn({ pieces, value: best }),
      sift: (page) => this.#study(page),
      show: (pieces, number) =>
        this.#shown.show({ origin: "list", ...pieces, number, value: this.#score(pieces) }),
      none: () => (this.#shown.learn({ isImpossible: true }), this.#report()),
      report: () => this.#report(),
    });
    const top = numberField(this.#top, 1, LONGEST_RANKING, (chosen) => {
      const { number } = this.#shown.answer;
      this.#top = chosen;
      if (number > 0) this.#solutions.go(Math.min(number, chosen));
    });
    this.#ranking = group("The best in order", labelled("How many", top), this.#solutions.element);
    const solve = button("Solve", () => this.#solve("Solving"), { className: "primary" });
    const pieces = row(labelled("Queens", this.#queens), labelled("Rooks", this.#rooks));
    panel.stage.append(this.#view.element);
    panel.fill({
      about: ABOUT,
      controls: [
        this.#source.element,
        group("Pieces", pieces, row(this.#goal, solve), this.#chart.element),
        this.#ranking,
      ],
      placement: () => this.#placement(),
    });
    this.#draw(true);
  }

  #problem() {
    const { queens, rooks } = this.#wanted;
    return { queens, rook_count: rooks, goal: this.#goal.value, ...this.#source.state };
  }

  #state() {
    const { problem, answer, known, isProved } = this.#shown;
    const solved = answer.number === 0 && (isProved || known.isImpossible);
    const ranked = answer.number > 0 && { solution: answer.number, top: this.#top };
    return { solved, ...ranked, at: answer.queens, rooks: answer.rooks, ...problem };
  }

  /** As many of the wanted pieces as the board takes. */
  #counts() {
    const { side = 0 } = this.#board ?? {};
    const left = side - Math.min(this.#wanted.rooks ?? 0, side);
    const queens = Math.min(this.#wanted.queens ?? left, side);
    return { queens, rooks: Math.min(this.#wanted.rooks ?? side, side - queens) };
  }

  #task() {
    const board = JSON.stringify({ board: this.#board });
    return { task: "score", board, ...this.#counts(), goal: this.#goal.value };
  }

  #placement() {
    const { problem, answer, known, isProved } = this.#shown;
    const [board, { queens, rooks, value: score }] = [this.#board, answer];
    if (!board) return undefined;
    const counts = this.#counts();
    const terms = { queen_count: counts.queens, rook_count: counts.rooks, goal: problem.goal };
    if (known.isImpossible && !hasPieces(answer)) return { status: "infeasible", board, ...terms };
    if (score === undefined) return { board, queens, rooks };
    const status = isProved ? "optimal" : answer.number > 0 ? "found" : "stopped";
    return { status, board, queens, rooks, ...terms, score, bound: known.bound };
  }

  /**
   * A number that is typed over the same number is a choice too, but no `change`.
   * @type {(name: "queens" | "rooks", field: HTMLInputElement) => void}
   */
  #keepRetyped(name, field) {
    field.oninput = () => {
      field.onblur = (event) => {
        field.onblur = null;
        if (this.#wanted[name] === undefined) field.onchange?.(event);
      };
    };
  }

  /** @param {{ queens?: number, rooks?: number }} change */
  #choose(change) {
    this.#wanted = { ...this.#wanted, ...change };
    this.#areStated &&= Object.keys(change).length === 0;
    this.#pose("hand");
    this.#report();
  }

  /** @type {(origin?: Origin, stated?: Stated) => void} */
  #edited(origin, stated) {
    // A link has its own numbers.
    if (!origin && this.#unopened) return;
    const [queens, rooks] = [stated?.queens ?? undefined, stated?.rooks ?? undefined];
    const statesPieces = (queens ?? rooks) !== undefined;
    if (statesPieces || (origin === "file" && this.#areStated)) {
      [this.#wanted, this.#areStated] = [{ queens, rooks }, statesPieces];
    }
    if (stated?.goal) this.#goal.value = stated.goal;
    this.#board = undefined;
    this.#pose(origin);
  }

  /** @param {Origin} [origin] With none, it completes the last change. */
  #pose(origin) {
    this.#unopened = undefined;
    this.#shown.show({ origin: origin ?? this.#shown.answer.origin }, this.#problem(), !origin);
  }

  /**
   * A ranking proves its first placement to be the best, but may be too short for all that tie.
   * @param {Page} page
   */
  async #study(page) {
    const ranked = page.solutions.map((queens, index) => ({ queens, rooks: page.rooks[index] }));
    const [values, task] = [ranked.map((pieces) => this.#score(pieces)), this.#task()];
    if (values.length === 0) return page;
    this.#shown.record(ranked[0], values[0]);
    this.#shown.learn({ bound: values[0] });
    const key = JSON.stringify(task);
    const tied = values.filter((value) => compare(value, values[0]) === 0).length;
    if (tied < this.#top) ties.set(key, BigInt(tied));
    if (ties.has(key)) return page;
    const count = { ...task, ask: "count", seconds: TIE_SECONDS };
    const result = await this.#panel.run(count, "Counting the ties");
    if (result) ties.set(key, result.count ? BigInt(result.count) : null);
    return result && page;
  }

  /** What to say of the placements that are as good as the one on show, if that is the best. */
  #ties() {
    const count = this.#shown.isProved ? ties.get(JSON.stringify(this.#task())) : undefined;
    if (count === null) return " More may tie with it than are listed.";
    return count && count > 1 ? ` ${counted(count, "placement")} tie for the best score.` : "";
  }

  /**
   * @param {Board} board
   * @param {string} news
   */
  #setBoard(board, news) {
    const link = this.#unopened;
    [this.#board, this.#unopened] = [board, undefined];
    this.#view.setBoard(board);
    this.#draw(true);
    if (link) this.#open(link, board.side);
    this.#report(news);
    if (link && this.#shown.answer.number > 0) this.#solutions.check();
    else if (link && this.#shown.answer.claim) this.#solve("Checking the link");
  }

  /** @type {(link: Link, side: number) => void} */
  #open(link, side) {
    const [queens, rooks] = ["at", "rooks"].map((name) => link.cells(name, 2, side).slice(0, side));
    const pieces = { queens, rooks };
    const value = hasPieces(pieces) && !this.#flaw(pieces) ? this.#score(pieces) : undefined;
    const number = link.whole("solution", 0, 0, LONGEST_RANKING);
    const claim = number === 0 && link.text("solved") ? { solved: true } : undefined;
    this.#shown.show({ origin: "link", ...pieces, value, number, claim });
  }

  /** @param {Pieces} pieces */
  #score({ queens, rooks }) {
    return sum([...queens, ...rooks].map(([y, x]) => this.#board?.scores?.[y - 1][x - 1] ?? "0"));
  }

  /**
   * Why some pieces are no answer, if they are not.
   * @param {Pieces} pieces
   */
  #flaw(pieces) {
    const [board, { queens, rooks }] = [this.#board, this.#counts()];
    if (!board) return "there is no board";
    const [attacked, { blocked = [] }] = [attacksOn(board, pieces).faulty.length, board];
    if (attacked > 0) return `${attacked} attack each other`;
    if ([...pieces.queens, ...pieces.rooks].some((cell) => holds(blocked, cell))) {
      return "one is on a blocked cell";
    }
    const isAsWanted = pieces.queens.length === queens && pieces.rooks.length === rooks;
    return isAsWanted ? "" : `it takes ${counted(queens, "queen")} and ${counted(rooks, "rook")}`;
  }

  /** @param {boolean} isNewProblem */
  #draw(isNewProblem) {
    const [board, { answer, known }] = [this.#board, this.#shown];
    this.#view.element.classList.toggle("stale", !board);
    this.#view.setPieces(board ? answer : { queens: [], rooks: [] });
    this.#ranking.disabled = !board;
    this.#solutions.mark();
    this.#labelChart();
    if (!isNewProblem) return;
    this.#chart.clear(known.best?.value, known.bound);
    const { queens, rooks } = this.#counts();
    if (!board) return;
    this.#queens.valueAsNumber = this.#wanted.queens ?? queens;
    this.#rooks.valueAsNumber = this.#wanted.rooks ?? rooks;
  }

  /** A link's placement from a ranking is on show before anything is known. */
  #labelChart() {
    const { known, answer } = this.#shown;
    this.#chart.label(known.best?.value ?? answer.value, known.bound);
  }

  /** @param {string} [idle] What to say if nothing is known. */
  #report(idle = "Ready to solve.") {
    if (this.#source.error) return this.#panel.fail(this.#source.error);
    if (!this.#board) return this.#panel.say("Reading the board…");
    const [text, tone] = this.#verdict() ?? [idle];
    const counts = this.#counts();
    const cuts = /** @type {const} */ (["queens", "rooks"])
      .filter((name) => (this.#wanted[name] ?? 0) > counts[name])
      .map((name) => ` This side takes only ${counts[name]} of the ${this.#wanted[name]} ${name}.`);
    this.#labelChart();
    return this.#panel.say(text + cuts.join(""), tone);
  }

  /** @returns {Parameters<Panel["say"]> | undefined} */
  #verdict() {
    const { problem, answer, known, isProved } = this.#shown;
    const [{ value }, { best, bound }, place] = [answer, known, this.#solutions.place()];
    if (place) return [`Best placement ${place}. Score: ${value}.${this.#ties()}`, "good"];
    if (known.isImpossible) return ["No solution exists.", "bad"];
    if (hasPieces(answer) && value === undefined) {
      return [`These pieces are no solution: ${this.#flaw(answer)}.`, "bad"];
    }
    if (isProved) {
      const extreme = problem.goal === "maximize" ? "Maximum" : "Minimum";
      return [`${extreme} score: ${value}. The bound meets it, so it is proved.`, "good"];
    }
    if (bound && value === best?.value) {
      return [`Stopped. Best so far: ${value ?? "none"}. Nothing beats ${bound}.`];
    }
    return value ? [`Score: ${value}, with no proof that it is the best.`] : undefined;
  }

  /** @param {string} doing */
  async #solve(doing) {
    await this.#source.settle();
    const shown = this.#shown;
    if (this.#board) shown.learn({ pieces: shown.known.best });
    if (this.#board && !shown.isProved && !shown.known.isImpossible) {
      this.#chart.clear(shown.known.best?.value, shown.known.bound);
      let start = performance.now();
      /** @param {Parameters<Shown<State>["learn"]>[0]} news */
      const learn = (news) => {
        const seconds = (performance.now() - start) / 1000;
        shown.learn(news);
        const { best, bound } = shown.known;
        if (bound) this.#chart.add({ seconds, best: best?.value, bound });
      };
      /** @param {Progress} progress */
      const watch = ({ pieces, best, bound, seconds }) => {
        // Reports may arrive in a bunch, so the time is the server's.
        start = performance.now() - 1000 * seconds;
        learn({ pieces, value: best, bound });
      };
      /** @type {Result | undefined} */
      const result = await this.#panel.run(this.#task(), doing, watch);
      if (!result) return;
      const { status, queens, rooks = [], score: value, bound } = result;
      const isImpossible = status === "infeasible";
      learn({ pieces: queens && { queens, rooks }, value, bound, isImpossible });
    } else this.#panel.cancel();
    shown.amend({ claim: undefined });
    this.#report("Stopped before any placement was found.");
  }
}
