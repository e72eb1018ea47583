/**
 * Makes a channel that everyone can read and write private between each player and the GMs, with a secret that only
 * they share. Each message is numbered, and names the pages that its sender has heard from. A page takes only one that
 * names it and is later than the last, so a copy is worth nothing, even after a reload.
 * @import { Channel } from "./host.js"
 * @typedef {{page: string, number: number, heard: string[], message?: object}} Letter with no message, a greeting
 */

import { randomId } from "../client/sidecar-client.js";
import { Queue } from "../client/tools.js";
import { xchacha20poly1305 } from "../client/vendor/ciphers/chacha.js";
import { bytesToHex, bytesToUtf8, hexToBytes, managedNonce, utf8ToBytes } from "../client/vendor/ciphers/utils.js";
import { sha256 } from "../client/vendor/hashes/sha2.js";
import { logError } from "./errors.js";

/** The direction is sealed in too, so that nothing can be sent back to its writer. */
const cipher = (/** @type {string} */ secret, /** @type {boolean} */ fromGm) =>
  managedNonce(xchacha20poly1305)(sha256(utf8ToBytes(secret)), Uint8Array.of(Number(fromGm)));

/** @type {(sealed: string, secret: string, fromGm: boolean) => Letter | null} */
function opened(sealed, secret, fromGm) {
  try {
    const letter = JSON.parse(bytesToUtf8(cipher(secret, fromGm).decrypt(hexToBytes(sealed))));
    return typeof letter.page === "string" && Array.isArray(letter.heard) ? letter : null;
  } catch {
    return null;
  }
}

export class Seals {
  #channel;
  #page = randomId();
  #number = 0;
  /** By player: the last number from each page at the other end. @type {Map<string, Map<string, number>>} */
  #heard = new Map();
  /** A secret may have to be fetched, and messages must keep their order. */
  #queue = new Queue();

  /** @param {Channel} channel one that has `secret` */
  constructor(channel) {
    this.#channel = channel;
  }

  /**
   * @param {(message: unknown, player: string) => void} hear
   * @param {() => void} met a page is new, and has taken nothing that was sent before now
   */
  listen(hear, met) {
    const channel = this.#channel;
    const players = () => (channel.gm ? channel.players() : [channel.user]);
    channel.listen((posted) => {
      const { player, sealed } = /** @type {{player: string, sealed: string}} */ (posted ?? {});
      if (!players().includes(player)) return;
      this.#withSecret(player, (secret) => {
        const letter = opened(sealed, secret, !channel.gm);
        const pages = this.#heard.get(player) ?? new Map();
        if (!letter || !(letter.number > (pages.get(letter.page) ?? 0))) return;
        const [isNew, namesUs] = [!pages.has(letter.page), letter.heard.includes(this.#page)];
        this.#heard.set(player, pages.set(letter.page, letter.number));
        if (!namesUs) this.#send(player);
        else if (letter.message) hear(letter.message, player);
        if (isNew) met();
      });
    });
    for (const player of players()) this.#send(player);
  }

  /** A player's goes to the GMs, and a GM's to one player. @type {(message: object, to?: string) => void} */
  post(message, to) {
    if (!this.#channel.gm) this.#send(this.#channel.user, message);
    else if (to !== undefined && this.#heard.has(to)) this.#send(to, message);
  }

  /** @type {(player: string, message?: object) => void} */
  #send(player, message) {
    this.#withSecret(player, (secret) => {
      const heard = [...(this.#heard.get(player)?.keys() ?? [])];
      const letter = JSON.stringify({ page: this.#page, number: ++this.#number, heard, message });
      this.#channel.post({ player, sealed: bytesToHex(cipher(secret, this.#channel.gm).encrypt(utf8ToBytes(letter))) });
    });
  }

  /** @type {(player: string, job: (secret: string) => void) => void} */
  #withSecret(player, job) {
    const run = async () => {
      const secret = await this.#channel.secret?.(player);
      if (secret) job(secret);
    };
    this.#queue.add(run).catch(logError);
  }
}
