const QUIET_BEFORE_PING = 4000;
const SERVER_STOPS = 1012;
const ANSWER_TIMEOUT = 4000;
const LONGEST_BACKOFF = 2500;

/** @param {string} path */
export const socketAddress = (path) =>
  `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;

/** @param {() => void} act */
function onWake(act) {
  document.addEventListener("visibilitychange", () => document.hidden || act());
  addEventListener("online", act);
  addEventListener("pageshow", act);
  // A laptop may sleep and wake with none of those events, but the date then jumps.
  let last = Date.now();
  setInterval(() => {
    if (Date.now() - last > 3000 && !document.hidden) act();
    last = Date.now();
  }, 1000);
}

/** A socket that notices when it has gone stale, and comes back by itself. */
export class LiveSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #failures = 0;
  #awaiting = false;

  /**
   * @param {string} path
   * @param {(message: any) => void} onMessage
   * @param {(isStopping: boolean) => void} onLost It is told whether the server said that it stops.
   */
  constructor(path, onMessage, onLost) {
    this.url = socketAddress(path);
    this.onMessage = onMessage;
    this.onLost = onLost;
    // While a device sleeps its socket may die and its timers stop, so ask for everything again.
    onWake(() => this.#probe("sync"));
    addEventListener("formsent", () => this.#probe("sync"));
    addEventListener("offline", () => this.#lose());
    addEventListener("pagehide", () => this.#drop());
    this.#connect();
  }

  /**
   * @param {object} message
   * @returns {boolean} Whether it was handed to the network, which is no promise of arrival.
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#awaitAnswer();
    return true;
  }

  #connect() {
    this.#socket = new WebSocket(this.url);
    this.#socket.onclose = ({ code }) => this.#lose(code === SERVER_STOPS);
    this.#socket.onmessage = (event) => {
      this.#failures = 0;
      this.#awaiting = false;
      this.onMessage(JSON.parse(event.data));
      if (!this.#awaiting) this.#after(QUIET_BEFORE_PING, () => this.#probe("ping"));
    };
    this.#awaiting = true;
    this.#after(ANSWER_TIMEOUT * Math.min(1.5 + this.#failures / 2, 3), () => this.#lose());
  }

  /** @param {"ping" | "sync"} type */
  #probe(type) {
    if (this.#socket) this.send({ type });
    else this.#connect();
  }

  #awaitAnswer() {
    if (this.#awaiting) return;
    this.#awaiting = true;
    this.#after(ANSWER_TIMEOUT, () => this.#lose());
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  #lose(isStopping = false) {
    this.#drop();
    const backoff = Math.min(200 * 2 ** this.#failures++, LONGEST_BACKOFF);
    this.#after(backoff * (0.6 + Math.random() * 0.4), () => this.#connect());
    this.onLost(isStopping);
  }

  /**
   * @param {number} delay
   * @param {() => void} act
   */
  #after(delay, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, delay);
  }
}
