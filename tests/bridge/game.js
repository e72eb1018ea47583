/** Pages of a game on tabletops of plain data, joined by a channel and played against a real sidecar. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, afterEach } from "node:test";
import { WebSocket } from "ws";
import { join } from "../../module_js/bridge/tabletop/join.js";
import { readPairing, SidecarClient } from "../../module_js/client/sidecar-client.js";
import { tabletopWith } from "./pieces.js";

const ROOT = new URL("../../", import.meta.url);
/** The bridge's timers from this length up ring only when a test says, so a slow machine fails nothing. */
const LONG_MS = 2000;
const ASK = { advance: "ask", halt: "ask", slip: "ask", opportunity: "ask" };

const real = { setTimeout, clearTimeout };
const alarms = new Set();
const stored = new Map();
const errors = [];
const alarm = (callback, ms, repeats) => [...alarms.add({ callback, ms, repeats })].at(-1);
const clear = (timer) => alarms.delete(timer) || real.clearTimeout(timer);
const isOurs = () => new Error().stack.split("\n")[3].includes("module_js");
Object.assign(globalThis, {
  WebSocket: class extends WebSocket {
    /** As in a browser, each frame is a task of its own. */
    constructor(url) {
      super(url, { allowSynchronousEvents: false });
      this.on("error", () => {});
    }
  },
  addEventListener() {},
  window: { localStorage: { getItem: (key) => stored.get(key) ?? null, setItem: (key, to) => stored.set(key, to) } },
  setTimeout: (callback, ms, ...more) =>
    ms >= LONG_MS && isOurs() ? alarm(callback, ms) : real.setTimeout(callback, ms, ...more),
  setInterval: (callback, ms) => alarm(callback, ms, true),
  clearTimeout: clear,
  clearInterval: clear,
});
console.error = (...error) => errors.push(error);

/** Rings the timers of that length. */
export function ring(ms) {
  for (const each of [...alarms].filter((each) => each.ms === ms)) {
    if (!each.repeats) alarms.delete(each);
    each.callback();
  }
}

export async function until(read, expected = true) {
  for (const deadline = Date.now() + 30000; ; await new Promise((wake) => real.setTimeout(wake, 5))) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (errors.length || Date.now() > deadline) throw error;
    }
  }
}

const data = mkdtempSync(`${tmpdir()}/melee-`);
export const sidecar = {
  port: 0,
  async start() {
    const command = ["-m", "sidecar", "serve", "--port", this.port, "--data", data];
    this.process = spawn(".venv/bin/python", command, { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"] });
    let printed = "";
    this.process.stdout.on("data", (text) => (printed += text));
    await until(() => printed.includes("/ws"));
    this.pairing = readPairing(printed.match(/http\S+#key=\S+/)[0]);
    this.port = new URL(this.pairing.url).port;
    stored.set("melee-sidecar pairing", JSON.stringify(this.pairing));
  },
  async kill() {
    this.process.kill("SIGKILL");
    await once(this.process, "exit");
  },
};
process.on("exit", () => sidecar.process.kill("SIGKILL"));
await sidecar.start();

const stoppers = [];
afterEach(() => {
  for (const stop of stoppers.splice(0)) stop();
  alarms.clear();
  assert.deepEqual(errors.splice(0), []);
});
after(async () => {
  await sidecar.kill();
  rmSync(data, { recursive: true });
});

let games = 0;

/**
 * The pages share one map. `posts` has what has passed between them, and `sent` what the relays sent the sidecar.
 * With `signed`, the channel names its senders and keeps a message to its user.
 */
export function gameOf(pieces, { signed = false, rules = { preset: "tactical" }, foes = ASK, ...more } = {}) {
  const id = `crypt-${++games}`;
  const map = tabletopWith(pieces, { signed, scene: () => ({ id, title: "Crypt", ...game.initiative }), ...more });
  const [pages, client] = [new Set(), new SidecarClient(sidecar.pairing)];
  const start = { rules: { timeout: 0, ...rules }, side_orders: { foes, party: ASK } };
  stored.set("melee-sidecar rules", JSON.stringify(start));
  const { request } = SidecarClient.prototype;
  SidecarClient.prototype.request = function (type, fields, options) {
    if (this !== client) game.sent.push(JSON.parse(JSON.stringify({ type, ...fields })));
    return request.call(this, type, fields, options);
  };
  stoppers.push(() => client.close(Object.assign(SidecarClient.prototype, { request })));
  const game = {
    id,
    map,
    posts: [],
    sent: [],
    initiative: { fighting: true, atPeace: false },
    deliver(message, from, to) {
      game.posts.push({ message, to });
      const sender = signed ? { user: from.user, gm: from.gm } : undefined;
      for (const page of pages) {
        const hears = page !== from && !page.deaf && (!signed || !to || page.user === to);
        if (hears) setImmediate(() => page.hear(JSON.parse(JSON.stringify(message)), sender));
      }
    },
    /** A user whose name starts with "gm" is a GM. */
    open(user, own) {
      const page = Object.assign(Object.create(map), {
        user,
        gm: user.startsWith("gm"),
        post: (message, to) => game.deliver(message, page, to),
        listen: (hear) => Object.assign(page, { hear }),
        watch: (changed) => Object.assign(page, { changed }),
        online: signed ? () => [...pages].map((each) => each.user) : undefined,
        ...own,
      });
      pages.add(page);
      const stopper = new AbortController();
      const close = () => pages.delete(page) && stopper.abort();
      stoppers.push(close);
      const { seat, poll, pairing } = join(page, stopper.signal);
      return Object.assign(seat, { close, poll, pairing });
    },
    /** Opens each in turn, and waits for the fight to show there. */
    async join(...users) {
      const seats = [];
      for (const user of users) {
        seats.push(game.open(user));
        await until(() => seats.at(-1).running && Boolean(seats.at(-1).catalogue));
      }
      return seats;
    },
    /** Changes the map, and tells the pages. */
    change(edit) {
      edit();
      for (const page of pages) page.changed?.();
    },
    /** A request from outside, as the browser table would make it. */
    async send(type, fields) {
      if (client.status !== "online") client.connect();
      await until(() => client.status, "online");
      return client.request(type, { encounter: id, ...fields });
    },
    state: async () => (await game.send("state.get")).state,
  };
  return game;
}
