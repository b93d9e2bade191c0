// Makes a SCORM package. It uses no DOM, so that `npm run scorm` runs the same code.

import { strFromU8, strToU8, zipSync } from "fflate";
import type { ScormVersion } from "../embed/scorm";
import type { Checked } from "./form";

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
];
const MAIN_SCRIPT = '<script defer src="main.js">';

/** For XML and HTML alike, in text or in an attribute. */
export const escaped = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${String(sign.charCodeAt(0))};`);

function manifest({ id, title, pass_mark }: Checked["whole"], version: ScormVersion, files: string[]): string {
  const { namespaces, schema, scormType, rules } = {
    "1.2": {
      namespaces:
        'xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2"',
      schema: "1.2",
      scormType: "scormtype",
      rules: `<adlcp:masteryscore>${String(pass_mark)}</adlcp:masteryscore>`,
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
  // Escaped text reads the same whatever encoding a platform claims.
  const settings = JSON.stringify({ scorm, lesson: brief }, null, 2).replace(
    /[^\n -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const files = {
    "index.html": strToU8(page.replace(MAIN_SCRIPT, `<script src="lesson.js"></script>${MAIN_SCRIPT}`)),
    "lesson.js": strToU8(`globalThis.deepstitchPackage = ${settings};\n`),
    ...Object.fromEntries(await Promise.all(PLAYER.map(async (name) => [name, await read(name)] as const))),
  };
  return zipSync({ "imsmanifest.xml": strToU8(manifest(whole, scorm, Object.keys(files))), ...files });
}
