// The usual start of a test: the site on WebGL2, a student with a mouse, and closing it all afterwards.
import { open } from "./browser.mjs";
import { Student, mouse } from "./student.mjs";

/** Returns what a file's tests call, with that file's usual size of window. */
export const visitsAt = (width, height) => async (t, options) => {
  const site = await open({ graphics: "webgl2", viewport: { width, height }, ...options });
  t.after(site.close);
  return { ...site, student: new Student(site.page, mouse(site.page)) };
};
