// Fetches and stores checkpoints, which spare the student from waiting while work is simulated again. Whatever goes wrong
// here, the work is simulated instead.

import type { Checkpoints, Simulator } from "deepstitch-wasm";
import { type UseStore, createStore, delMany, get, keys, set } from "idb-keyval";
import { fetchOwn } from "./dom";
import PLACED from "./placed/names.json";
import { CAN_FETCH, wasm } from "./wasm";

/** A digest of the wasm, from the bundler. Only the build that wrote a checkpoint can read it. */
declare const BUILD: string;

/** Other builds' checkpoints are left for this long, since a platform may hold packages of several. */
const FOREIGN_MS = 30 * 24 * 3600 * 1000;

/** They sort by time. */
type Key = [storedAt: number, build: string, name: string];

async function openStore(): Promise<{ store: UseStore; own: Key[] }> {
  const store = createStore("deepstitch", "checkpoints");
  const all = await keys<Key>(store);
  const isStale = ([storedAt, build]: Key): boolean => build !== BUILD && storedAt < Date.now() - FOREIGN_MS;
  await delMany(all.filter(isStale), store);
  return { store, own: all.filter(([, build]) => build === BUILD) };
}

/** Returns what to call after each frame. */
export function followCheckpoints(simulator: Simulator, stores: boolean, fail: (cause: unknown) => void): () => void {
  const files = new Map(CAN_FETCH ? Object.entries(PLACED).map(([file, name]) => [name, file]) : []);
  const listing = (own: Key[]): Checkpoints =>
    new wasm.Checkpoints(
      [...files.keys()],
      own.map(([, , name]) => name),
    );
  let [known, isFetching] = [listing([]), false];
  let store: UseStore | undefined;
  let own: Key[] = [];
  const takeUp = async (): Promise<void> => {
    ({ store, own } = await openStore());
    known = listing(own);
  };
  if (stores) takeUp().catch(() => undefined);

  const bytesOf = async (name: string): Promise<Uint8Array | undefined> => {
    const [file, key] = [files.get(name), own.find((key) => key[2] === name)];
    if (file) return new Uint8Array(await (await fetchOwn(file, `?${BUILD}`)).arrayBuffer());
    return key && get<Uint8Array>(key, store);
  };
  const restore = async (name: string): Promise<void> => {
    isFetching = true;
    known.restore(name, (await bytesOf(name).catch(() => undefined)) ?? new Uint8Array(), simulator);
    isFetching = false;
  };
  const keep = (): void => {
    const made = store && known.make(simulator);
    if (!made) return;
    const { name, bytes, dropped } = made;
    made.free();
    const [key, gone]: [Key, Key[]] = [[Date.now(), BUILD, name], own.filter((key) => dropped.includes(key[2]))];
    own = [...own.filter((key) => !gone.includes(key)), key];
    void Promise.allSettled([delMany(gone, store), set(key, bytes, store)]);
  };
  return () => {
    const wanted = isFetching ? undefined : known.wanted(simulator);
    if (wanted) restore(wanted).catch(fail);
    keep();
  };
}
