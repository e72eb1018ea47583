/** `npm run generate`: after a change to the schemas, or to the view library's version. */
import { writeFileSync } from "node:fs";
import { CLIENT, generated } from "./files.js";

for (const [path, text] of Object.entries(generated())) writeFileSync(new URL(path, CLIENT), text);
