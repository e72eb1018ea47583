// Tells a test when this page has nothing more to do by itself, so that no test acts or looks too early.
// The browser table's tests use it too.

/** A longer timer is a time-out or a round of the election, and a test that wants one waits for what it brings. */
const SHORT_MS = 200;
/** Messages fade and requests time out in this range. Here that takes longer than a test waits, however slow it is. */
const outlastsATest = (ms) => (ms >= 8000 && ms <= 12000 ? 10 * ms : ms);
const LAST_WORD = "at rest";

const due = new Set();
const idlers = [];
/** The open connections to the sidecar, each with whoever waits for it to catch up. */
const lines = new Map();
/** Each settles when a new connection has had its first answer but for a proof, or has failed. */
const dialled = [];
const { send } = WebSocket.prototype;
let events = 0;

function end(task) {
  if (!due.delete(task)) return;
  events++;
  if (!due.size) for (const wake of idlers.splice(0)) wake();
}

function countCalls(begin, cancel, counts) {
  const [set, clear] = [globalThis[begin], globalThis[cancel]];
  globalThis[begin] = (callback, ms, ...more) => {
    if (!counts(ms)) return set(callback, outlastsATest(ms), ...more);
    const id = set(
      (...given) => {
        end(begin + id);
        callback(...given);
      },
      ms,
      ...more,
    );
    due.add(begin + id);
    return id;
  };
  globalThis[cancel] = (id) => {
    end(begin + id);
    clear(id);
  };
}
countCalls("setTimeout", "clearTimeout", (ms = 0) => ms <= SHORT_MS);
countCalls("requestAnimationFrame", "cancelAnimationFrame", () => true);

/** For the stand-in's own waits, which count however long they are. */
export function awaited(work) {
  due.add(work);
  return work.finally(() => end(work));
}

globalThis.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    if (!this.url.endsWith("/ws")) return;
    const { promise, resolve } = Promise.withResolvers();
    dialled.push(promise);
    this.addEventListener("close", resolve);
    this.addEventListener("message", ({ data }) => {
      if (data.includes(`"id":"${LAST_WORD}"`)) return lines.get(this).shift()();
      events++;
      if (!JSON.parse(data).proof) resolve();
      if (!lines.has(this) && JSON.parse(data).role) lines.set(this, []);
    });
    this.addEventListener("close", () => {
      for (const wake of lines.get(this) ?? []) wake();
      lines.delete(this);
    });
  }
};

/** The sidecar answers in order, so once it has refused this, all its earlier answers and updates are here. */
function catchUp([line, waiting]) {
  if (line.readyState !== WebSocket.OPEN) return;
  send.call(line, JSON.stringify({ id: LAST_WORD, type: "hello" }));
  return new Promise((resolve) => waiting.push(resolve));
}

/** Gives the number of things that have ever happened here, once no more are under way. */
export async function rest(sidecarAnswers) {
  for (let before; before !== events || due.size; ) {
    if (due.size) await new Promise((wake) => idlers.push(wake));
    before = events;
    if (sidecarAnswers) await Promise.all([...dialled, ...[...lines].map(catchUp)]);
  }
  return events;
}
