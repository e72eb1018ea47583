// What is on the screen: windows, the map, the token HUD, the chat log and notifications.

import { Hooks } from "./core.js";
import { sources, visibility } from "./vision.js";

const ZOOM = 0.7;
const $ = (id) => document.getElementById(id);

function element(tag, html, properties = {}) {
  return Object.assign(document.createElement(tag), { innerHTML: html, ...properties });
}

export class ApplicationV2 {
  static DEFAULT_OPTIONS = {};
  rendered = false;
  constructor(options = {}) {
    const defaults = this.constructor.DEFAULT_OPTIONS;
    this.options = { ...defaults, ...options, window: { ...defaults.window, ...options.window } };
  }
  async render({ force } = {}) {
    if (!this.rendered && !force) return this;
    const result = await this._renderHTML({}, {});
    if (!this.element) {
      const { id = "", classes = [], window, position = {} } = this.options;
      $(id)?.remove();
      const html = '<header class="window-header"></header><section class="window-content"></section>';
      this.element = element("div", html, { id, className: ["application", ...classes].join(" ") });
      this.element.firstChild.textContent = game.i18n.localize(window.title ?? "");
      for (const [side, pixels] of Object.entries({ left: 20, top: 20, ...position }))
        this.element.style[side] = `${pixels}px`;
      document.body.append(this.element);
    }
    this._replaceHTML(result, this.element.lastChild, {});
    this.rendered = true;
    return this;
  }
  async close() {
    this.element?.remove();
    this.element = null;
    this.rendered = false;
    this._onClose({});
  }
  _onClose() {}
}

// Foundry shows a notification as HTML.
const notify = (text) => $("notifications").append(element("p", text));
export const notifications = { info: notify, warn: notify, error: notify };

export function makeCanvas(scene) {
  const { sceneX = 0, sceneY = 0 } = scene?.dimensions ?? {};
  const corner = { x: 60 - sceneX * ZOOM, y: 170 - sceneY * ZOOM };
  for (const { style } of [$("board"), $("hud")]) {
    Object.assign(style, { left: `${corner.x}px`, top: `${corner.y}px`, width: "3000px", height: "3000px" });
    style.transform = `scale(${ZOOM})`;
  }
  const clientCoordinatesFromCanvas = ({ x, y }) => ({ x: corner.x + x * ZOOM, y: corner.y + y * ZOOM });
  const layers = scene && { hud: { element: $("hud") }, visibility, effects: { visionSources: sources.live } };
  return { ready: Boolean(scene), scene, ...layers, clientCoordinatesFromCanvas };
}

export function drawMap() {
  const { grid, dimensions, tokens, walls } = canvas.scene;
  const { sceneX: x, sceneY: y, sceneWidth: width, sceneHeight: height } = dimensions;
  let lines = "";
  for (let n = 0; n < 400 && !grid.isGridless; n++) {
    const centre = grid.getCenterPoint({ i: Math.floor(n / 20), j: n % 20 });
    const corners = grid.getVertices?.(centre).map((point) => `${point.x},${point.y}`);
    lines += corners
      ? `M${corners.join("L")}z`
      : `M${centre.x + grid.size / 2},${centre.y - grid.size / 2}v${grid.size}h${-grid.size}`;
  }
  const discs = tokens
    .filter(({ object }) => object.visible)
    .map((token) => {
      const centre = token.getCenterPoint();
      const fill = token.disposition > 0 ? "#345f8a" : "#7d4038";
      const name = token.name.replaceAll("<", "&lt;");
      return `<circle cx="${centre.x}" cy="${centre.y}" r="${token.getSize().width / 2 - 6}" fill="${fill}"/>
      <text x="${centre.x}" y="${centre.y + 6}" text-anchor="middle" font-size="18" fill="#fff">${name}</text>`;
    });
  $("board").innerHTML = `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="#6d6a55"/>
    <path d="${lines}" fill="none" stroke="#0004"/>${discs.join("")}
    <path d="${walls.map(({ c }) => `M${c[0]},${c[1]}L${c[2]},${c[3]}`).join("")}" stroke="#ffb" stroke-width="6"/>`;
}

async function drawMessage(message) {
  if (!message.isContentVisible) return;
  const html = await message.renderHTML();
  const old = document.querySelector(`[data-message-id="${message.id}"]`);
  if (old) old.replaceWith(html);
  else $("chat").append(html);
}

export async function drawInterface() {
  for (const message of game.messages) await drawMessage(message);
  for (const hook of ["createChatMessage", "updateChatMessage"]) Hooks.on(hook, drawMessage);
  Hooks.on("deleteChatMessage", ({ id }) => document.querySelector(`[data-message-id="${id}"]`)?.remove());
  if (!canvas.scene) return;
  Hooks.callAll("canvasReady", canvas);
}

/** False if a hand on the mouse could not. */
export function click(button) {
  button.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = button.getBoundingClientRect();
  if (button.disabled || !button.contains(document.elementFromPoint(x + width / 2, y + height / 2))) return false;
  button.focus();
  button.click();
  return true;
}

export function openHud(token) {
  if (!token.isOwner) throw new Error("Only an owner can open a token's HUD");
  $("token-hud")?.remove();
  const hud = element("form", '<div class="col left"></div><div class="col right"></div>', { id: "token-hud" });
  for (const [side, pixels] of Object.entries({ left: token._source.x, top: token._source.y, ...token.getSize() })) {
    hud.style[side] = `${pixels}px`;
  }
  $("hud").append(hud);
  Hooks.callAll("renderTokenHUD", { document: token }, hud, {});
}

export function openRegionConfig(region) {
  const html =
    '<section class="window-content"><div class="form-group"><input name="name"></div><button>Update</button></section>';
  const form = element("form", html, { className: "application", style: "top: 200px" });
  form.elements.name.value = region.name;
  form.onsubmit = (event) => {
    event.preventDefault();
    region.update(Object.fromEntries(new FormData(form)));
    form.remove();
  };
  document.body.append(form);
  Hooks.callAll("renderRegionConfig", { document: region }, form, {});
}

/** A system's roll dialog: resolves to the button's label and the form's fields, or to null. */
export function rollDialog(html, buttons, onChange, onRender) {
  const labels = [...buttons, "Close"].map((label) => `<button type="button">${label}</button>`).join("");
  const form = element("form", html + labels, { className: "application roll-dialog", style: "bottom: 40px" });
  const fields = () => Object.fromEntries(new FormData(form));
  form.onchange = () => onChange?.(fields());
  document.body.append(form);
  onRender?.(form);
  return new Promise((resolve) => {
    form.onclick = ({ target }) => {
      if (target.tagName !== "BUTTON") return;
      resolve(target.textContent === "Close" ? null : { button: target.textContent, ...fields() });
      form.remove();
    };
  });
}
