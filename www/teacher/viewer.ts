// A dialog with the simulator in it, for trying a lesson or replaying an attempt. It stores nothing.

import { create, find, html, setText } from "../dom";
import "../embed/element";
import type { DeepStitch } from "../embed/element";
import { say } from "../words";

export function openViewer(title: string, lesson?: object): DeepStitch {
  const [dialog, viewer, simulator] = [find("dialog", HTMLDialogElement), html("#viewer"), create("deep-stitch")];
  const src = `index.html${location.search}`;
  const attributes = { src, label: title, height: "100%", store: "0", autostart: "1", lang: say.tag };
  for (const [name, value] of Object.entries(attributes)) simulator.setAttribute(name, value);
  if (lesson) simulator.setAttribute("lesson", JSON.stringify(lesson));
  setText(html("#viewer-title"), title);
  viewer.replaceChildren(simulator);
  html("#close").onclick = () => {
    dialog.close();
  };
  dialog.onclose = () => {
    simulator.remove();
  };
  dialog.showModal();
  return simulator;
}
