/** Making and reading refusals. */

import { say } from "../client/language.js";
import { SidecarError } from "../client/sidecar-client.js";

const messages = () => ({
  offline: say`The sidecar is not connected.`,
  timeout: say`The sidecar did not answer in time.`,
  forbidden: say`That is not yours to do.`,
  invalid: say`That request is too long.`,
  busy: say`Somebody must answer first.`,
  stale: say`That is no longer open.`,
  skipped: say`Without house rules: it did not wait for an open question.`,
});

/**
 * @param {keyof ReturnType<typeof messages>} code
 * @param {SidecarError["waiting"]} [waiting]
 */
export const refusal = (code, waiting) => new SidecarError({ code, message: messages()[code], waiting });

/** @type {(error: unknown, ...codes: string[]) => error is SidecarError} */
export const hasCode = (error, ...codes) => error instanceof SidecarError && codes.includes(error.code);

/** @type {(error: unknown) => boolean} */
export const isOutage = (error) => hasCode(error, "offline", "timeout");

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** For work that nobody awaits. @param {unknown} error */
export const logError = (error) => console.error("melee-sidecar |", error);
