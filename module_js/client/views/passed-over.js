/**
 * Reminds the GM of each hidden creature whose turn has just been passed over.
 * @import { Driver } from "../driver.js"
 */

import { say } from "../language.js";
import { standby } from "./card.js";
import { button } from "./controls.js";

/** @param {Driver} driver */
export function passedOver(driver) {
  const { passed_over = [], status } = driver.state;
  if (status === "ended") return null;
  return passed_over.map((id) => {
    const token = driver.token(id);
    const start = () => driver.send("turn.next", { to: id });
    const give = button(say`Give it its turn`, start, { "aria-label": say`Give it its turn: ${token?.name}` });
    return token && standby(driver, say`${token.name} was hidden, so its turn was passed over.`, give);
  });
}
