// The other engines work in millimetres, grams and seconds, so their unit of force is the micronewton.
export const PER_NEWTON = 1e6;
export const GRAMS_PER_MM3 = 1.1e-3;

/** 4-0 polyglactin, as they are given it. `damping` is per second. */
export const THREAD = { spacingMm: 0.5, radiusMm: 0.095, gramsPerMm: 3.7e-5, friction: 0.25, damping: 20 };

export const between = (from, to) => ({
  middle: from.map((value, axis) => (value + to[axis]) / 2),
  span: from.map((value, axis) => to[axis] - value),
});

export const straightLine = (mm) =>
  Array.from({ length: mm / THREAD.spacingMm + 1 }, (_, i) => [i * THREAD.spacingMm, 0, 0]);
