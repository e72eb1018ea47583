/** Making and reading refusals. */

import { SidecarError } from "../client/sidecar-client.js";

const MESSAGES = {
  offline: "The sidecar is not connected.",
  timeout: "The sidecar did not answer in time.",
  forbidden: "That is not yours to do.",
  invalid: "That request is too long.",
  busy: "Somebody must answer first.",
  stale: "That is no longer open.",
  skipped: "Without house rules: it did not wait for an open question.",
};

/**
 * @param {keyof typeof MESSAGES} code
 * @param {SidecarError["waiting"]} [waiting]
 */
export const refusal = (code, waiting) => new SidecarError({ code, message: MESSAGES[code], waiting });

/** @type {(error: unknown, ...codes: string[]) => error is SidecarError} */
export const hasCode = (error, ...codes) => error instanceof SidecarError && codes.includes(error.code);

/** @type {(error: unknown) => boolean} */
export const isOutage = (error) => hasCode(error, "offline", "timeout");

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** For work that nobody awaits. @param {unknown} error */
export const logError = (error) => console.error("melee-sidecar |", error);
