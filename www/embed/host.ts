// The page's side of the postMessage API.

import { messageOf, whenChanged } from "../dom";
import { type Body, type Done, ENVELOPE, type Place, isOurs } from "./protocol";

export const IS_FRAMED = window.parent !== window;

/** What a host may have the page do. */
export interface Player {
  place: () => Place;
  load: (lesson?: string, mode?: string) => void;
  reset: () => void;
  pause: (paused: boolean) => void;
  prefer: (settings: Record<string, unknown>) => void;
  state: () => string;
  setState: (state: string) => void;
  attempt: () => string | undefined;
  review: (attempt: string) => void;
}

export interface Host {
  send: (body: Body) => void;
  /** Says that the page is ready, and carries out the commands that came before it was. */
  serve: (player: Player) => void;
  fail: (message: string) => void;
}

type Fields = Record<string, unknown>;

/** Narrow frames stack the panes, and so are taller. */
const heightFor = (width: number): number =>
  width < 600 ? 700 : Math.round(Math.min(Math.max(0.62 * width, 480), 760));

function text(fields: Fields, name: string, allowsObject = false): string {
  const value = fields[name];
  if (typeof value === "string") return value;
  if (allowsObject && typeof value === "object" && value !== null) return JSON.stringify(value);
  throw new Error(`${name} must be a string${allowsObject ? " or an object" : ""}`);
}

function obey(player: Player, fields: Fields, send: Host["send"]): Partial<Done> {
  const optional = (name: string, allowsObject?: boolean): string | undefined =>
    (fields[name] ?? undefined) === undefined ? undefined : text(fields, name, allowsObject);
  if (fields.version !== ENVELOPE.version) throw new Error(`version must be ${String(ENVELOPE.version)}`);
  switch (fields.type) {
    case "hello":
      send({ type: "ready", ...player.place() });
      break;
    case "load":
      player.load(optional("lesson", true), optional("mode"));
      break;
    case "reset":
      player.reset();
      break;
    case "pause":
      if (typeof (fields.paused ?? true) !== "boolean") throw new Error("paused must be true or false");
      player.pause(fields.paused !== false);
      break;
    case "prefer":
      player.prefer(fields);
      break;
    case "get-state":
      return { state: player.state() };
    case "set-state":
      player.setState(text(fields, "state", true));
      break;
    case "get-attempt":
      return { attempt: player.attempt() ?? null };
    case "review":
      player.review(text(fields, "attempt", true));
      break;
    default:
      throw new Error(
        "type must be one of hello, load, reset, pause, prefer, get-state, set-state, get-attempt, review",
      );
  }
  return {};
}

/** It hears only the parent page, and only at `hostOrigin` if that is given. */
export function connectHost(hostOrigin: string | undefined): Host {
  const post = (message: object): void => {
    if (IS_FRAMED) window.parent.postMessage(message, hostOrigin ?? "*");
  };
  const send = (body: Body): void => {
    post({ ...ENVELOPE, ...body });
  };
  const waiting: Fields[] = [];
  let player: Player | undefined;
  let failure: string | undefined;
  const answer = (): void => {
    for (const fields of player || failure !== undefined ? waiting.splice(0) : []) {
      const id = typeof fields.id === "string" || typeof fields.id === "number" ? fields.id : undefined;
      try {
        if (!player || failure !== undefined) throw new Error(failure);
        send({ type: "done", id, command: fields.type as Done["command"], ...obey(player, fields, send) });
      } catch (error) {
        send({ type: "error", id, message: messageOf(error), fatal: failure !== undefined });
      }
    }
  };
  window.addEventListener("message", ({ source, origin, data }: MessageEvent<unknown>) => {
    if (!IS_FRAMED || source !== window.parent || origin !== (hostOrigin ?? origin) || !isOurs(data)) return;
    waiting.push(data);
    answer();
  });
  const sendHeight = whenChanged((height: number) => {
    send({ type: "height", height });
    // Canvas resizes a frame on this.
    post({ subject: "lti.frameResize", height });
  });
  new ResizeObserver(() => {
    if (innerWidth > 0) sendHeight(heightFor(innerWidth));
  }).observe(document.documentElement);
  return {
    send,
    serve(ready) {
      send({ type: "ready", ...(player = ready).place() });
      answer();
    },
    fail(message) {
      send({ type: "error", message: (failure = message), fatal: true });
      answer();
    },
  };
}
