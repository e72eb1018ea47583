/**
 * What every page's top bar has: the state of the connection, and the choice of light or dark.
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 */

import { recall, remember } from "../../client/memory.js";
import { html } from "../../client/view.js";
import { iconButton } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";

const root = document.documentElement;
root.dataset.theme = recall("localStorage", "theme") ?? "system";

export function themeButton() {
  const { theme } = root.dataset;
  const dark = theme === "dark" || (theme === "system" && matchMedia("(prefers-color-scheme: dark)").matches);
  const other = dark ? "light" : "dark";
  return iconButton("theme", `Use the ${other} theme`, () => {
    root.dataset.theme = other;
    remember("localStorage", "theme", other);
  });
}

/** @param {SidecarClient} client */
export function connection(client) {
  const words = { online: "Connected", connecting: "Connecting", offline: "Not connected", refused: "Not connected" };
  return html`<span class="connection ${client.status}">${words[client.status]}</span>`;
}

/** @param {SidecarClient} client */
export function offlineBanner(client) {
  const remedy = client.hello?.role === "player" ? "Trying again" : "If it has stopped, open Melee Sidecar again";
  const words = `Disconnected from the sidecar. ${remedy}; play resumes where it stopped.`;
  return client.status === "offline" && html`<p class="outage" role="alert">${icon("warning")}${words}</p>`;
}

export const logo = () =>
  html`<img src=${document.querySelector("link[rel=icon]")?.getAttribute("href")} alt="" width="28" height="28" />`;
export const brand = () => html`<span class="brand">${logo()}Melee Sidecar</span>`;
