// Rapier's SIMD build. It takes a spring's stiffness as a frequency: k = m ω².
import Rapier from "@dimforge/rapier3d-simd-compat";
import { GRAMS_PER_MM3, PER_NEWTON, THREAD, between } from "./units.mjs";

/** Its tolerances are in this many millimetres. A true metre would widen its broad phase for nothing. */
const LENGTH_UNIT = 10;

await Rapier.init();
const hertz = (stiffness, mass) => Math.sqrt((stiffness * PER_NEWTON) / mass) / (2 * Math.PI);

/** It looks for contacts once in each of `looks` steps a frame. */
function worldOf({ substeps, passes, looks = 1 }) {
  const world = new Rapier.World({ x: 0, y: 0, z: 0 });
  const parameters = world.integrationParameters;
  parameters.dt = 1 / 60 / looks;
  parameters.numSolverIterations = Math.ceil(substeps / looks);
  parameters.numInternalPgsIterations = passes;
  parameters.lengthUnit = LENGTH_UNIT;
  parameters.normalizedAllowedLinearError = THREAD.radiusMm / 20 / LENGTH_UNIT;
  parameters.normalizedPredictionDistance = THREAD.radiusMm / LENGTH_UNIT;
  parameters.softBodiesMaxExtraSubsteps = 0;
  return { world, step: () => Array.from({ length: looks }, () => world.step()), free: () => world.free() };
}

/** The sum of a tetrahedron's squared volume gradients, each of which is a third of the opposite face's area. */
function squaredGradients(corners) {
  const faces = corners.map((_, opposite) => corners.toSpliced(opposite, 1));
  const squared = faces.map(([a, b, c]) => {
    const [u, v] = [b, c].map((corner) => between(a, corner).span);
    return Math.hypot(...u) ** 2 * Math.hypot(...v) ** 2 - u.reduce((sum, x, axis) => sum + x * v[axis], 0) ** 2;
  });
  return squared.reduce((sum, value) => sum + value) / 36;
}

/** All its volume springs share one frequency, so the slab must be of one material. */
export function rapierSlab({ nodes, edges, volumes, loads, volume }, setting) {
  const [{ world, step, free }, dampingRatio] = [worldOf(setting), 0.01];
  const mass = (GRAMS_PER_MM3 * volume * setting.massScale) / nodes.length;
  const loose = (spring) => spring.nodes.filter((node) => !nodes[node].pinned).length;
  const [springs, cell] = [edges.filter(loose), volumes.find((tet) => loose(tet) === 4)];
  const material = new Rapier.SoftBodyMaterial();
  const cellStiffness = cell.stiffness * squaredGradients(cell.nodes.map((node) => nodes[node].rest));
  material.volumeSoftness = { naturalFrequency: hertz(cellStiffness, mass), dampingRatio };
  const softness = springs.map((edge) => ({
    naturalFrequency: hertz(edge.stiffness, mass / loose(edge)),
    dampingRatio,
  }));
  const description = new Rapier.SoftBodyDesc(nodes.flatMap(({ rest }) => rest))
    .setCells(volumes.flatMap((tet) => tet.nodes))
    .setCellModel(Rapier.SoftBodyCellModel.Volume)
    .setEdges(springs.flatMap((edge) => edge.nodes))
    .setEdgeSoftness([...springs.keys()], softness)
    .setPinnedParticles([...nodes.keys()].filter((node) => nodes[node].pinned))
    .setMaterial(material)
    .setParticleMass(mass)
    .setLinearDamping(setting.damping)
    .setAdditionalPgsIterations(0)
    .setNoSurfaceCollider()
    .setCanSleep(false);
  const body = world.createSoftBody(description);
  for (const { node, newtons } of loads) body.addParticleForce(node, { x: 0, y: 0, z: -newtons * PER_NEWTON }, true);
  const sunk = ({ node }) => nodes[node].rest[2] - body.particlePosition(node).z;
  return { step, free, indentation_mm: () => loads.reduce((sum, load) => sum + sunk(load), 0) / loads.length };
}

/** A soft body of edges, which touches itself as a wire. */
export function rapierRope(line, setting) {
  const { world, step, free } = worldOf(setting);
  const [parameters, ends] = [world.integrationParameters, line.slice(1).flatMap((_, node) => [node, node + 1])];
  // At its defaults a knot slips through itself at once.
  parameters.softBodiesContactStiffening = 3000;
  const recovery = parameters.softBodiesRecovery;
  [recovery.edgeSpeculation, recovery.selfStandDown] = [true, false];
  parameters.softBodiesRecovery = recovery;
  const description = new Rapier.SoftBodyDesc(line.flat())
    .setEdges(ends)
    .setPinnedParticles([0])
    .setParticleMass(THREAD.gramsPerMm * THREAD.spacingMm * setting.massScale)
    .setSoftness(6000 * setting.substeps, 1)
    .setLinearDamping(THREAD.damping)
    .setAdditionalPgsIterations(0)
    .setCanSleep(false);
  if (setting.knotted) {
    const surface = Rapier.ColliderDesc.ball(THREAD.radiusMm).setFriction(THREAD.friction);
    description.setWire(ends).setParticleRadius(THREAD.radiusMm).setSelfContacts(true).setSurfaceCollider(surface);
  } else description.setNoSurfaceCollider();
  const body = world.createSoftBody(description);
  return {
    step(pullN) {
      body.resetForces(true);
      body.addParticleForce(line.length - 1, { x: pullN * PER_NEWTON, y: 0, z: 0 }, true);
      step();
    },
    line: () => line.map((_, node) => body.particlePosition(node)).flatMap(({ x, y, z }) => [x, y, z]),
    free,
  };
}
