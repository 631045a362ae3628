import { gameOf, piecesAfter, spelt } from "../games/games.js";
import { t } from "../lib/i18n.js";
import { notation, say } from "../lib/notation.js";
import { Switch } from "../lib/storage.js";
import { lineOf } from "../tree/nodes.js";
import { ButtonCooldown, wantedActions } from "./actions.js";
import { Chat } from "./chat.js";
import { ComputerRequests } from "./computer.js";
import { Seating } from "./seating.js";
import { Session } from "./session.js";
import { canQueue, holdsBothSeats, isMyTurn, isSlow } from "./state.js";
import { noticeOf, questionOf, statusOf } from "./status.js";
import { Trial } from "./trial.js";
import { UnsentMoves } from "./unsent.js";

/** @import { Actions } from "./actions.js" */
/** @import { Status, Words } from "./status.js" */
/** @typedef {Words & {state: Server.GameState, chat_lines: number, has_chat: boolean, club: string | null}} GameSetup */

const NOTICE_LASTS = 6000;
/** @type {Record<string, Parameters<Session["command"]>>} The actions that only send a command. */
const COMMANDS = {
  takeback: ["offer", { what: "takeback" }],
  rematch: ["offer", { what: "rematch" }],
  "choose-x": ["choose", { what: "x" }],
  "choose-o": ["choose", { what: "o" }],
  "choose-two_more": ["choose", { what: "two_more" }],
  abort: ["abort"],
  withdraw: ["abort"],
  claim: ["claim"],
};

/** A game's page without its DOM: the server's state, and what this visitor is doing with it. */
export class LiveGame {
  /** @type {import("../tree/nodes.js").Node[]} */
  nodes = [];
  /** The position shown. */
  ply = 0;
  /** @type {Status & {until: number} | null} Shown for a while in place of the status. */
  notice = null;
  /** An action that ends the game, and waits to be confirmed. */
  asking = "";
  unsent = new UnsentMoves();
  /** @type {Actions} */
  actions = {};
  isCooling = false;
  /** The time of the last update, so that views need not read the clock. */
  now = performance.now();
  /** @type {"" | "panel" | "menu"} */
  sheet = "";
  confirmsMoves = new Switch("confirm-moves", true);
  #cooldown = new ButtonCooldown();
  /** Back and Forward stay in their places, until a move or another button. */
  isStepping = false;

  /**
   * @param {GameSetup} setup
   * @param {import("./session.js").Connect} connect
   * @param {() => void} onChange
   */
  constructor({ state, chat_lines, has_chat, club, ...words }, connect, onChange) {
    this.words = words;
    this.hasChat = has_chat;
    this.club = club;
    this.onChange = onChange;
    this.game = gameOf(state);
    this.session = new Session(state, connect, (message, before) => this.#hear(message, before));
    this.chat = new Chat(this.session, chat_lines);
    this.computer = new ComputerRequests(this.session, (failure) => this.notify(failure));
    this.seating = new Seating(state, this.game);
    this.#loadMoves();
    if (!this.unsent.restore(state))
      this.#setNotice({ text: t("Your queued move was not sent."), tone: "warn" });
  }

  get state() {
    return this.session.state;
  }

  get isAtEnd() {
    return this.ply === this.state.moves.length;
  }

  get asksBeforeSending() {
    return isSlow(this.state) && !this.state.local && this.confirmsMoves.isOn;
  }

  get chatPreview() {
    return this.chat.previewAt(this.now);
  }

  /** @returns {import("./status.js").View} */
  get #view() {
    return { ...this.session, queuedMove: this.unsent.queued };
  }

  /** @returns {Status} */
  get status() {
    const { state, words, ply, notice, computer } = this;
    const usual = statusOf(this.#view, words, this.now);
    if (this.session.link === "lost" && !(this.unsent.chosen || (this.unsent.trial && notice)))
      return usual;
    if (this.asking) return { text: questionOf(this.asking, state, words), tone: "warn" };
    if (notice) return notice;
    if (state.offer && state.you && !(this.unsent.chosen && state.offer.by === state.you))
      return usual;
    if (this.unsent.chosen)
      return { text: t("Confirm this move, or choose another."), tone: "act" };
    if (this.unsent.trial) return this.unsent.trial.status;
    if (!this.isAtEnd)
      return { text: t("Showing move {ply} of {count}.", { ply, count: state.moves.length }) };
    return computer.hint
      ? { text: t("Hint: {reason}", { reason: say(computer.hint.reason.message) }), tone: "act" }
      : usual;
  }

  /** Call it after any change, and as time passes. */
  update = () => {
    this.now = performance.now();
    const { state, now } = this;
    if (this.notice && now >= this.notice.until) this.notice = null;
    const wanted = wantedActions(this, this.#view, now);
    this.actions = this.#cooldown.apply(
      wanted,
      ("accept" in wanted && state.offer?.what) || "",
      now,
    );
    this.isCooling = Object.keys(wanted).some((name) => wanted[name] !== this.actions[name]);
    this.unsent.save(state);
    this.onChange();
  };

  /** @param {Status | null} notice */
  notify(notice) {
    this.#setNotice(notice);
    this.update();
  }

  /** @param {Status | null} notice */
  #setNotice(notice) {
    this.notice = notice && { ...notice, until: performance.now() + NOTICE_LASTS };
  }

  /** @param {LiveGame["sheet"]} sheet */
  show(sheet) {
    this.sheet = sheet;
    this.update();
  }

  /** @param {number} ply */
  goTo(ply) {
    this.ply = Math.max(0, Math.min(ply, this.state.moves.length));
    this.sheet = ""; // On a phone it covers the board.
    this.unsent.leaveTrial();
    this.unsent.chosen = "";
    this.notify(null);
  }

  /** @type {(step: import("../ui/stepping.js").Step) => void} */
  step(step) {
    const { ply } = this;
    const { trial } = this.unsent;
    if (!trial) this.goTo({ first: 0, previous: ply - 1, next: ply + 1, last: Infinity }[step]);
    else if (step === "previous") this.act("trial-undo");
  }

  /**
   * @param {string} move
   * @returns {Promise<boolean>} Whether it was played, or typed and understood.
   */
  async play(move, typed = false) {
    const { state } = this;
    const { trial } = this.unsent;
    if (state.status !== "playing" || this.session.pendingMove || trial?.pending) return false;
    if (trial) {
      const refusing = trial.play(move);
      this.notify(null);
      this.notify(await refusing);
      return !this.notice;
    }
    if (canQueue(state) && this.isAtEnd && !typed) this.unsent.queued = move;
    else if (!isMyTurn(state) || !(this.isAtEnd || typed)) return this.explainPress("");
    // One that cannot be legal is sent at once, for the server to say why.
    else if (!this.asksBeforeSending || !(typed || this.#mayBeLegal(move)))
      return this.#send(move, typed);
    else if (typed) return this.#chooseTyped(move);
    else this.unsent.chosen = move;
    this.notify(null);
    return false;
  }

  /** @param {string} text Why a press made no move, if the board can tell. */
  explainPress(text) {
    if (this.state.status !== "playing" || this.session.pendingMove) return false;
    if (!this.state.you) this.notify({ text: t("You are watching.") });
    else if (!this.isAtEnd)
      this.notify({
        text: t("This is an earlier position. Go back to the game to move."),
        tone: "warn",
      });
    else
      this.notify(text ? { text, tone: "act" } : { text: t("It is not your turn."), tone: "warn" });
    return false;
  }

  /** @param {string} action One that `wantedActions` names, or the menu's. */
  act(action) {
    const { session, state, unsent, seating } = this;
    const endsGame = action === "resign" || (action === "draw" && holdsBothSeats(state));
    this.asking = endsGame ? action : "";
    this.isStepping = action === "previous" || action === "next";
    if (endsGame) return this.update();
    if (["draw-now", "cancel-draw"].includes(action)) session.holdOffer(false);
    if (action in COMMANDS) return session.command(...COMMANDS[action]);
    switch (action) {
      case "previous":
      case "next":
        return this.step(action);
      case "last":
        return this.goTo(Infinity);
      case "draw":
      case "draw-now":
      case "confirm-draw":
        if (action === "draw" && isMyTurn(state) && !state.computer) session.holdOffer(true);
        else session.command("offer", { what: "draw" });
        break;
      case "accept":
      case "decline":
        return session.command(action, { what: state.offer?.what });
      case "confirm-resign":
        return session.command("resign", { side: state.you });
      case "confirm-move":
        return this.#send(this.unsent.chosen);
      case "cancel-move":
        unsent.cancel();
        break;
      case "try":
        this.goTo(Infinity);
        unsent.beginTrial(state);
        break;
      case "trial-undo":
        unsent.trial?.undo();
        return this.notify(null);
      case "trial-play":
        unsent.chooseFromTrial();
        return this.notify(null);
      case "hint":
        this.computer.askForHint();
        break;
      case "level":
        this.computer.playSuggestedLevel();
        break;
      case "view":
        seating.facing.toggle();
        seating.follow(state);
        break;
      case "flip":
        seating.flip();
        this.sheet = "";
    }
    this.update();
  }

  /** @param {string} move */
  #mayBeLegal(move) {
    const { legal_moves, forbidden = [], choices } = this.state;
    const isFree = () =>
      !(piecesAfter(this.state, this.nodes.slice(1)).has(move) || forbidden.includes(move));
    return !choices.length && (legal_moves?.includes(move) ?? isFree());
  }

  /** @param {string} text A typed move is confirmed too, once the rules have read it. */
  async #chooseTyped(text) {
    const trial = new Trial(this.state);
    const refusal = await trial.play(text);
    if (trial.state.version !== this.state.version) return false;
    if (!refusal) this.goTo(Infinity);
    this.unsent.chosen = trial.line[0]?.move ?? "";
    this.notify(refusal);
    return !refusal;
  }

  /** @param {string} move */
  #send(move, typed = false, wasQueued = false) {
    this.notice = null;
    this.unsent.chosen = "";
    return this.session.move({ move, typed, notation: notation() }, wasQueued);
  }

  /** @type {(message: any, before: Server.GameState) => void} */
  #hear(message, before) {
    const { state } = this;
    const queuedMove = this.unsent.queued;
    if (message.type === "chat") this.chat.hear(message);
    if (state.you !== before.you) this.seating.follow(state);
    const hasMoved = state.moves !== before.moves && String(state.moves) !== String(before.moves);
    if (hasMoved) this.#loadMoves();
    // On one device, a move changes whom the question is about.
    if (state.status !== "playing" || (hasMoved && holdsBothSeats(state))) this.asking = "";
    if (state.status !== "playing" || hasMoved) this.unsent.clear();
    if (message.type === "refused")
      this.notify({ text: message.message, tone: "warn", cells: message.blockers });
    else if (state.version !== before.version) this.notify(noticeOf(before, state));
    else this.update();
    if (!(queuedMove && isMyTurn(state) && state.moves.length === before.moves.length + 1)) return;
    if (this.#mayBeLegal(queuedMove)) this.#send(queuedMove, false, true);
    else this.notify({ text: t("Your queued move is not possible now. Your turn."), tone: "warn" });
  }

  #loadMoves() {
    const { moves, spellings } = this.state;
    this.nodes = lineOf(spelt(moves, spellings));
    this.ply = moves.length;
    this.isStepping = false;
  }
}
