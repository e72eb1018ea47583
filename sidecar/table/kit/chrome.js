/**
 * What every page's top bar has: the state of the connection, and the choice of light or dark.
 * @import { SidecarClient } from "../../client/sidecar-client.js"
 */
import { iconButton } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { recall, remember } from "./memory.js";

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
  return h("span.connection", { class: client.status }, words[client.status]);
}

/** @param {SidecarClient} client */
export function offlineBanner(client) {
  return (
    client.status === "offline" &&
    h(
      "p.outage",
      { role: "alert" },
      icon("warning"),
      "Disconnected from the sidecar. Trying again; play resumes where it stopped.",
    )
  );
}

export function brand() {
  return h("span.brand", null, h("img", { src: "table/icon.svg", alt: "", width: 28, height: 28 }), "Melee Sidecar");
}
