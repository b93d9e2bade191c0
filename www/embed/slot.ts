// The number that a student's work is kept under in this browser, at a launch that has no bookmark to give it.

/**
 * Tabs that are open on one student's first launch must agree on it, or they could not share the best score. Each holds a
 * lock whose name ends in the number. A lock goes with its tab, so an attempt that a teacher has reset starts afresh.
 * With no `student`, the number is shared with nobody.
 */
export async function firstSlot(student: string | undefined): Promise<number> {
  const [fresh = 0] = crypto.getRandomValues(new Uint32Array(1));
  if (student === undefined) return fresh;
  const launch = `deepstitch ${JSON.stringify([location.pathname, student])}`;
  try {
    return await navigator.locks.request(launch, async () => {
      const { held = [] } = await navigator.locks.query();
      const shared = held.find(({ name }) => name?.startsWith(`${launch} `))?.name?.slice(launch.length);
      const slot = Number(shared ?? fresh);
      await new Promise((granted) => {
        void navigator.locks.request(`${launch} ${String(slot)}`, { mode: "shared" }, (lock) => {
          granted(lock);
          return new Promise(() => undefined);
        });
      });
      return slot;
    });
  } catch {
    // There are no locks without HTTPS.
    return fresh;
  }
}
