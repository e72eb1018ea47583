/** `npm run generate`: after a change to the schemas, or to the view library's version. */
import { writeFileSync } from "node:fs";
import { CLIENT, generated } from "./generated.js";

for (const [path, text] of Object.entries(await generated())) writeFileSync(new URL(path, CLIENT), text);
