import { Switch } from "../lib/storage.js";
import { holdsBothSeats, isLocalRematch } from "./state.js";

/** Which side is at the bottom of the board. */
export class Seating {
  /**
   * @param {Server.GameState} state
   * @param {import("../games/games.js").Game} game
   */
  constructor(state, game) {
    this.game = game;
    /** On one device: whether the players sit opposite, rather than turning the board. */
    this.facing = new Switch(`facing-${state.game}`, game.piecesMove);
    // In a rematch on one device the players keep their places, and the board turns.
    this.near = isLocalRematch(state) ? state.host : Object.keys(game.sides)[0];
    this.follow(state);
  }

  get far() {
    return Object.keys(this.game.sides).find((side) => side !== this.near) ?? "";
  }

  flip() {
    this.near = this.far;
  }

  /** @param {Server.GameState} state Put the viewer's side at the bottom. */
  follow(state) {
    const turns = !this.facing.isOn && this.game.piecesMove && state.status === "playing";
    if (state.you && (turns || !holdsBothSeats(state))) this.near = state.you;
  }
}
