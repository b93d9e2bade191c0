// Writes the static site to dist/.
import { buildSite } from "./tools.mjs";

buildSite();
