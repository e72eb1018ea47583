/** Finds the shared client where the sidecar serves it, beside the table. Import the table's files after this one. */
import { register } from "node:module";

const hook = `export const resolve = (name, from, next) => next(name.replace("../client/", "../../module_js/client/"), from);`;
register(`data:text/javascript,${encodeURIComponent(hook)}`);
