// The teacher's page, and what it saves.
import { readFileSync } from "node:fs";
import { hostPage } from "./host.mjs";

export const file = (name, contents) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });

export async function teacher(t, options) {
  const host = await hostPage(t, { permissions: ["clipboard-read", "clipboard-write"], ...options });
  const hostUrl = host.page.url();
  await host.page.goto(`${host.site}teacher.html?quality=low`);
  await host.page.waitForSelector("html[data-state=ready]");
  return { ...host, hostUrl };
}

export async function downloaded(page, name, within = page) {
  const [download] = await Promise.all([page.waitForEvent("download"), within.getByRole("button", { name }).click()]);
  return readFileSync(await download.path());
}
