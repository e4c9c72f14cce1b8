// Where a board of scores comes from: typing, pasting, a file, or chance. The library reads it.

import { post } from "./api.js";
import { group, numberField } from "./panel.js";
import { FIRST_BOARD, boardText, randomBoard } from "./samples.js";
import { button, choice, element, labelled, row } from "./viewer/dom.js";

/** @import { Board } from "./api.js" */
/** @import { Link } from "./link.js" */
/** @import { Panel } from "./panel.js" */
/** @import { Origin } from "./shown.js" */
/** @typedef {{ queens: number | null, rooks: number | null, goal: string | null }} Stated */

const LARGEST_FILE = 16 << 20;
/** A longer text would stall its box. */
const LARGEST_SHOWN_FILE = 2 << 20;
const TYPING_PAUSE = 250;
const BAD_INPUT = 400;
/**
 * The reader's options. The server's messages name them by these labels.
 * @type {[string, string, string[]][]}
 */
const OPTIONS = [
  ["separator", "Separator", ["space", "tab", "comma", "semicolon"]],
  ["decimal", "Decimal mark", ["point", "comma"]],
  ["headings", "Headings", ["none", "rows", "columns", "both"]],
];

/**
 * A file's text, unless it is a workbook or too long to show.
 * @param {File} file
 */
async function textOf(file) {
  if (file.size > LARGEST_SHOWN_FILE) return undefined;
  const bytes = new Uint8Array(await file.arrayBuffer().catch(() => new ArrayBuffer(0)));
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[`${bytes.slice(0, 2)}`];
  const text = new TextDecoder(encoding).decode(bytes);
  return text.includes("\0") ? undefined : text;
}

export class Source {
  /** Why the latest input is no board, if it is not. */
  error = "";
  #text = element("textarea", { rows: 6, wrap: "off", spellcheck: false, ariaLabel: "Scores" });
  #sheet = element("input", { type: "text", size: 12, onchange: () => this.#reread() });
  #sheetLabel = labelled("Sheet", this.#sheet);
  /** @type {Record<string, HTMLSelectElement | HTMLInputElement>} */
  #options = { sheet: this.#sheet };
  #details = element("details");
  /** What the reader decided. It stays in view while the status line moves on. */
  #notes = element("p", { className: "note", hidden: true });
  /**
   * A file that is being read, or that has no text to show and waits for the right options.
   * @type {File | undefined}
   */
  #file;
  #edits = 0;
  #reading = Promise.resolve();
  /** Whether the error is not the input's fault, so that another try may end it. */
  #isPassing = false;
  /**
   * What the text last said of the pieces and the goal, as JSON. Only a change of that fills the
   * fields, so that it does not undo what the user has put there.
   * @type {string | undefined}
   */
  #stated;
  /** @type {Origin} Of the latest edit of the text. */
  #origin = "hand";
  #closed;
  #handlers;

  /**
   * @param {Link} link
   * @param {Panel} panel All of it takes a dropped file.
   * @param {object} handlers
   * @param {(origin?: Origin, stated?: Stated) => void} handlers.edited With no origin, it belongs
   *   to the last edit.
   * @param {(board: Board, news: string) => void} handlers.read
   * @param {() => void} handlers.failed
   */
  constructor(link, panel, handlers) {
    this.#closed = panel.closed;
    this.#handlers = handlers;
    const fields = OPTIONS.map(([name, label, values]) => {
      const texts = Object.fromEntries([["", "as it looks"], ...values.map((v) => [v, v])]);
      this.#options[name] = choice(texts, () => this.#reread(), link.text(name));
      return labelled(label, this.#options[name]);
    });
    this.#setText(link.text("board") ?? FIRST_BOARD);
    this.#text.onbeforeinput = (event) => this.#prepareEdit(event);
    this.#text.oninput = () => this.#edit(this.#origin, TYPING_PAUSE);
    const picker = element("input", { type: "file", hidden: true });
    picker.onchange = () => {
      if (picker.files?.[0]) this.#open(picker.files[0]);
      picker.value = "";
    };
    panel.element.addEventListener("drop", ({ dataTransfer }) => {
      if (dataTransfer?.files[0]) this.#open(dataTransfer.files[0]);
    });
    const side = numberField(44, 1, 256, () => {});
    const random = button("Random", () => {
      this.#setText(randomBoard(side.valueAsNumber));
      this.#clearOptions();
      this.#edit("blank");
    });
    const open = button("Open…", () => picker.click());
    // An option changes the problem, so it must not be out of sight.
    const summary = element("summary", { onclick: () => !this.#hasOptions() }, "If it is misread");
    this.#details.append(summary, ...fields, this.#sheetLabel);
    this.element = group(
      "Type, paste or drop a grid; x blocks a cell",
      this.#text,
      row(open, picker, random, labelled("of side", side)),
      this.#notes,
      this.#details,
    );
    this.#read();
  }

  /** What a link must hold. */
  get state() {
    // A link leaves out an empty text, and would then open the sample board.
    return { ...this.#chosenOptions(), sheet: "", board: this.#text.value || " " };
  }

  /** Waits for the input to be read, with another try if the last did not get through. */
  settle() {
    if (this.error && this.#isPassing) this.#read();
    return this.#reading;
  }

  #reread() {
    if (this.#file) this.#read();
    else this.#edit("hand");
  }

  /** @type {(origin: Origin, delay?: number) => void} */
  #edit(origin, delay) {
    this.#setFile(undefined);
    if (origin === "file") this.#stated = undefined;
    this.#read(delay);
    this.#handlers.edited(origin);
  }

  /** @param {File} file */
  #open(file) {
    this.#clearOptions();
    this.#file = file;
    this.#read();
  }

  /** @param {number} [delay] In milliseconds. */
  #read(delay = 0) {
    const [edit, file] = [++this.#edits, this.#file];
    const isWanted = () => edit === this.#edits && !this.#closed.aborted;
    const read = async () => {
      await new Promise((resume) => setTimeout(resume, delay));
      if (!isWanted()) return;
      const { placement, notes, stated, failure, status } = await this.#send().catch((error) => ({
        failure: error.message,
        status: error.cause,
      }));
      const text = file && (failure ? await textOf(file) : boardText(placement.board));
      if (!isWanted()) return;
      if (file) {
        this.#setText(text ?? "", text === undefined ? file : undefined);
        if (!failure) this.#clearOptions();
      }
      this.#isPassing = status !== BAD_INPUT;
      const isNew = file || JSON.stringify(stated) !== this.#stated;
      const fills = isNew && Object.values(stated ?? {}).some((value) => value !== null);
      if (stated) this.#stated = JSON.stringify(stated);
      if (file || fills)
        this.#handlers.edited(file ? "file" : undefined, fills ? stated : undefined);
      if (failure) this.#fail(file ? `${file.name}: ${failure}` : failure);
      else this.#succeed(placement.board, notes);
    };
    this.error = "";
    this.#details.open ||= this.#hasOptions();
    this.#notes.hidden = true;
    this.#reading = read();
  }

  /** @type {(board: Board, notes: string[]) => void} */
  #succeed(board, notes) {
    const news = `${[`Read the ${board.side}×${board.side} board`, ...notes].join(", ")}.`;
    Object.assign(this.#notes, { textContent: news, hidden: notes.length === 0 });
    this.#handlers.read(board, news);
  }

  /** @param {string} error */
  #fail(error) {
    this.error = error;
    const labels = ["Sheet", ...OPTIONS.map(([, label]) => label)];
    this.#details.open ||= labels.some((label) => error.includes(`“${label}`));
    this.#handlers.failed();
  }

  /**
   * An edit that replaces all of the text brings another board, which the options were not for. If
   * that comes whole, it is a step of the history like a file.
   * @param {InputEvent} event
   */
  #prepareEdit({ inputType, data }) {
    const { value, selectionStart, selectionEnd } = this.#text;
    const rest = value.slice(0, selectionStart) + value.slice(selectionEnd);
    if (rest.trim() === "") this.#clearOptions();
    const isPasted = inputType.startsWith("insertFrom") || (data ?? "").length > 1;
    this.#origin = rest.trim() === "" && isPasted ? "file" : "hand";
  }

  /** @type {(text: string, file?: File) => void} */
  #setText(text, file) {
    this.#text.value = text;
    this.#setFile(file);
  }

  /** @param {File | undefined} file */
  #setFile(file) {
    this.#file = file;
    this.#text.placeholder = file ? `${file.name} cannot be shown as text.` : "";
    this.#sheetLabel.hidden = !file;
    if (!file) this.#sheet.value = "";
  }

  #clearOptions() {
    for (const field of Object.values(this.#options)) field.value = "";
  }

  #hasOptions() {
    return Object.keys(this.#chosenOptions()).length > 0;
  }

  #chosenOptions() {
    const chosen = Object.entries(this.#options).filter(([, field]) => field.value !== "");
    return Object.fromEntries(chosen.map(([name, field]) => [name, field.value]));
  }

  async #send() {
    const body = this.#file ?? new Blob([this.#text.value]);
    if (body.size > LARGEST_FILE) {
      throw new Error("it is past the limit of 16 MiB", { cause: BAD_INPUT });
    }
    return (await post(`scores?${new URLSearchParams(this.#chosenOptions())}`, body)).json();
  }
}
