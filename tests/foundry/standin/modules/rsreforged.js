// The fork of Ready Set Roll for dnd5e 5.3.

import * as original from "./ready-set-roll-5e.js";

export const init = () => original.init("rsreforged");
