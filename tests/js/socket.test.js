/** A socket that notices when it has gone stale. Time and the network are the test's. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { LiveSocket } from "../../static/js/lib/socket.js";

function open(context) {
  context.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  const [page, sockets, losses] = [new EventTarget(), [], []];
  class WebSocket {
    static OPEN = 1;
    readyState = 1;
    sent = [];
    constructor() {
      sockets.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text).type);
    }
    close() {
      this.readyState = 3;
    }
  }
  Object.assign(globalThis, {
    WebSocket,
    document: page,
    location: { protocol: "http:", host: "qipan.test" },
    addEventListener: page.addEventListener.bind(page),
  });
  new LiveSocket("/ws", Boolean, (isStopping) => losses.push(isStopping));
  const answer = () => sockets.at(-1).onmessage({ data: "{}" });
  answer();
  const wait = (seconds) => {
    for (let tenth = 0; tenth < 10 * seconds; tenth++) context.mock.timers.tick(100);
  };
  return { sockets, losses, answer, wait, fire: (name) => page.dispatchEvent(new Event(name)) };
}

test("a long think keeps the socket busy, so that no proxy closes it", (context) => {
  const { sockets, losses, answer, wait } = open(context);
  for (let round = 0; round < 3; round++) {
    wait(4);
    answer();
  }
  assert.deepEqual([sockets.map(({ sent }) => sent), losses], [[["ping", "ping", "ping"]], []]);
});

test("a silent stall is a loss, and a new socket is tried until one answers", (context) => {
  const { sockets, losses, answer, wait } = open(context);
  wait(7.9);
  assert.deepEqual(losses, []);
  wait(0.4);
  assert.deepEqual([losses, sockets.map(({ readyState }) => readyState)], [[false], [3, 1]]);
  wait(9);
  answer();
  wait(3);
  assert.deepEqual([losses.length, sockets.length], [2, 3]);
});

test("waking asks for everything again, and reconnects at once if it must", (context) => {
  const { sockets, answer, fire } = open(context);
  for (const name of ["visibilitychange", "online", "pageshow"]) {
    fire(name);
    answer();
  }
  assert.deepEqual(sockets[0].sent, ["sync", "sync", "sync"]);
  fire("offline");
  fire("online");
  assert.equal(sockets.length, 2);
});

test("a server that stops is told from a network that fails", (context) => {
  const { sockets, losses, wait } = open(context);
  for (const code of [1012, 1006]) {
    sockets.at(-1).onclose({ code });
    wait(1);
  }
  assert.deepEqual(losses, [true, false]);
});
