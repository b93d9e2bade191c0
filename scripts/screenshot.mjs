// Retakes the README's picture: a stitch made with the mouse, as its last throw is seated.
import { join } from "node:path";
import { ROOT, buildSite, needBrowser } from "./tools.mjs";

needBrowser();
buildSite();
const { open } = await import("../tests/browser/browser.mjs");
const { Student, mouse } = await import("../tests/browser/student.mjs");
const { page, close } = await open({ viewport: { width: 1200, height: 720 } });
await new Student(page, mouse(page)).stitch(["left", "right"]);
await page.screenshot({ path: join(ROOT, "docs", "screenshot.png") });
await close();
