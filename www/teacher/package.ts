// Puts a lesson in a SCORM package or an offline file. It uses no DOM, so that `npm run scorm` runs the same code.

import { strFromU8, strToU8, zipSync } from "fflate";
import type { ScormVersion } from "../embed/scorm-dialects";
import PLACED from "../placed/names.json";
import type { Checked } from "../types";

/** The zip is flat, since Open edX finds files by their base names. */
const PLAYER = [
  "main.js",
  "deepstitch_bg.wasm",
  "deepstitch_wasm.js",
  "deepstitch_webgl_bg.wasm",
  "deepstitch_webgl_wasm.js",
  "theme.css",
  "style.css",
  "panes.css",
  "dialogs.css",
  "icon.svg",
  "notices.txt",
  ...Object.keys(PLACED),
];
const MAIN_SCRIPT = '<script defer src="main.js">';

/** For XML and HTML alike, in text or in an attribute. */
export const escaped = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${String(sign.charCodeAt(0))};`);

/** Escaped text reads the same whatever encoding a platform claims, and cannot end a script that is inside a page. */
function lessonScript(settings: object): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `globalThis.deepstitchPackage = ${JSON.stringify(settings, null, 2).replace(/[^\n -~]|</g, escape)};\n`;
}

/** The lesson in a text that holds such a script, if it has one. */
export function packagedLesson(text: string): object | undefined {
  try {
    const [, settings = ""] = /globalThis\.deepstitchPackage = (\{.*?\n\});/s.exec(text) ?? [];
    return (JSON.parse(settings) as { lesson?: object }).lesson;
  } catch {
    return undefined;
  }
}

/** `page` is the offline file that has no lesson of its own. */
export const offlineFile = ({ brief }: Checked, page: string): string =>
  page.replace("</head>", () => `<script>${lessonScript({ lesson: brief })}</script></head>`);

function manifest({ id, title }: Checked["whole"], version: ScormVersion, files: string[]): string {
  const { namespaces, schema, scormType, rules } = {
    "1.2": {
      namespaces:
        'xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2"',
      schema: "1.2",
      scormType: "scormtype",
      // With a mastery score, Moodle would itself mark a student as failed, and open later launches for review.
      rules: "",
    },
    "2004": {
      namespaces:
        'xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_v1p3" xmlns:imsss="http://www.imsglobal.org/xsd/imsss"',
      schema: "2004 3rd Edition",
      scormType: "scormType",
      // Without these, a platform may count a lesson as passed once it has been opened.
      rules:
        '<imsss:sequencing><imsss:deliveryControls completionSetByContent="true" objectiveSetByContent="true"/></imsss:sequencing>',
    },
  }[version];
  return `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="deepstitch-${id}" version="1" ${namespaces}>
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>${schema}</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>${escaped(title)}</title>
      <item identifier="lesson" identifierref="player">
        <title>${escaped(title)}</title>
        ${rules}
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="player" type="webcontent" adlcp:${scormType}="sco" href="index.html">
      ${files.map((name) => `<file href="${name}"/>`).join("\n      ")}
    </resource>
  </resources>
</manifest>
`;
}

/** `read` gives one of the built site's files by its name. */
export async function scormPackage(
  { brief, whole }: Checked,
  scorm: ScormVersion,
  read: (name: string) => Promise<Uint8Array>,
): Promise<Uint8Array<ArrayBuffer>> {
  const page = strFromU8(await read("index.html"));
  if (!page.includes(MAIN_SCRIPT)) throw new Error("index.html has been changed since it was built");
  const files = {
    "index.html": strToU8(page.replace(MAIN_SCRIPT, `<script src="lesson.js"></script>${MAIN_SCRIPT}`)),
    "lesson.js": strToU8(lessonScript({ scorm, lesson: brief })),
    ...Object.fromEntries(await Promise.all(PLAYER.map(async (name) => [name, await read(name)] as const))),
  };
  return zipSync({ "imsmanifest.xml": strToU8(manifest(whole, scorm, Object.keys(files))), ...files });
}
