/** Stops the app, whose user may have no window to close. */

import { redraw } from "../../client/view.js";
import { askFirst } from "../../client/views/controls.js";
import { complain } from "../kit/toasts.js";
import { computer } from "./computer.js";

export function stopButton() {
  const stop = () =>
    computer.request("app.stop").then(() => {
      computer.stopped = true;
      redraw();
    }, complain);
  return computer.app && askFirst("Stop", "Really stop?", "Stop Melee Sidecar", stop);
}
