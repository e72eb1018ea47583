/**
 * What a file that the GM opens holds, as far as the page must know: the sidecar reads maps and scenarios itself.
 * @typedef {{picture?: Blob, map?: string, lack?: string, scenario?: Blob}} Contents `map` is its text, less the
 *   picture, and `lack` says why it has none that can be used
 */

/** For work that takes as long as the file is large. */
export const UNHURRIED = { timeoutMs: 600_000 };
const MB = 2 ** 20;
const LARGEST_MAP = 100 * MB;
const LARGEST_PICTURE = 48 * MB;
/** With a third added, this just fits the largest frame. A larger frame would close the connection without a word. */
const LARGEST_TEXT = 3_000_000;
const PICTURE = /^(\x89PNG|\xff\xd8\xff|RIFF....WEBP)/s;
export const ENDINGS = ".dd2vtt,.uvtt,.df2vtt,.json,.yaml,.yml,.png,.jpg,.jpeg,.webp";
/** Members of a map, at any depth, that take room and hold no wall. */
const BULK = new Set(
  "image src thumb lights tokens tiles drawings sounds notes regions threshold _id _stats".split(" "),
);

/**
 * @param {string} message
 * @returns {never}
 */
export function refuse(message) {
  throw Object.assign(new Error(message), { code: "invalid" });
}

/** @param {number} bytes */
export function sizeInWords(bytes) {
  const power = Math.max(1, Math.min(Math.floor(Math.log2(bytes) / 10), 4));
  const amount = bytes / 1024 ** power;
  return `${Number(amount.toFixed(amount < 10 ? 1 : 0))} ${"KMGT"[power - 1]}B`;
}

/** @param {string} base64 */
export function fromBase64(base64 = "") {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** @param {Blob} file */
async function isPicture(file) {
  return PICTURE.test(String.fromCharCode(...new Uint8Array(await file.slice(0, 12).arrayBuffer())));
}

/**
 * @param {File} file
 * @returns {Promise<Contents>}
 */
export async function contentsOf(file) {
  /** @type {(size: number, most: number, what: string, part?: string) => void} */
  const limit = (size, most, what, part = `${file.name} is`) => {
    if (size > most) refuse(`${part} too large: ${sizeInWords(size)}, where ${what} may have ${sizeInWords(most)}.`);
  };
  if (!file.size) refuse(`${file.name} is empty.`);
  if (await isPicture(file)) {
    limit(file.size, LARGEST_PICTURE, "a picture");
    return { picture: file };
  }
  if (!/\.(json|ya?ml|\w+vtt)$/i.test(file.name)) {
    refuse(`${file.name} is not a Universal VTT map, a Foundry scene, a scenario, or a PNG, JPEG or WebP picture.`);
  }
  limit(file.size, LARGEST_MAP, "a map");
  const map = await mapIn(file);
  if (!map) {
    limit(file.size, LARGEST_TEXT, "a scenario");
    return { scenario: file };
  }
  const levels = new Set(Array.isArray(map.levels) ? map.levels.map((level) => level?._id) : []);
  const text = JSON.stringify(map, (name, value) => {
    // Walls name their levels by id.
    if (BULK.has(name) && !(name === "_id" && levels.has(value))) return undefined;
    return typeof value === "number" ? Number(value.toFixed(4)) : value;
  });
  limit(new Blob([text]).size, LARGEST_TEXT, "they", `The walls of ${file.name} are`);
  const picture = pictureIn(map.image);
  if (picture.size > LARGEST_PICTURE) return { map: text, lack: `Its picture is over ${sizeInWords(LARGEST_PICTURE)}` };
  return (await isPicture(picture)) ? { map: text, picture } : { map: text, lack: "The file holds no picture" };
}

/**
 * @param {File} file
 * @returns {Promise<{image?: unknown, levels?: unknown} | null>} null for what may yet be a scenario
 */
async function mapIn(file) {
  const parsed = await file
    .text()
    .then(JSON.parse)
    .catch(() => null);
  if (parsed?.resolution || (parsed?.width && parsed.walls)) return parsed;
  if (parsed?.prototypeToken || (parsed?.system && parsed.type)) {
    refuse(
      `${file.name} is an actor or an item from Foundry, and not a scene. To add a monster, paste its stat block.`,
    );
  }
  if (/vtt$/i.test(file.name)) refuse(`${file.name} is damaged or cut short, or is no Universal VTT map.`);
  return null;
}

/** @param {unknown} image Base64, though some programs write a data address, or only a file's name */
function pictureIn(image) {
  try {
    return new Blob([fromBase64(String(image ?? "").replace(/^data:[^,]*,/, ""))]);
  } catch {
    return new Blob();
  }
}

/**
 * Map makers put the grid in the name, as in "Crypt 30x20.png".
 * @param {string} name
 * @param {number} shape the picture's height over its width
 */
export function cellsAcrossIn(name, shape) {
  const sizes = Array.from(name.matchAll(/(?<!\d)(\d\d?|1\d\d) ?[x×] ?(\d+)/gi), (found) => found.slice(1).map(Number));
  return sizes.find(([across, down]) => Math.abs(across * shape - down) < 0.5)?.[0];
}
