// Jolt Physics. Only its multithreaded build has SIMD, so that one is run, with no workers.
import loadJolt from "jolt-physics/wasm-compat-multithread";
import { GRAMS_PER_MM3, PER_NEWTON, THREAD, between } from "./units.mjs";

/** Jolt cannot load one vertex, so each load is a spring of no length to a pin this far away. */
const FAR_MM = 1e5;
const UNLIMITED = 1e9;

const Jolt = await loadJolt();
const xyz = (vector) => [vector.GetX(), vector.GetY(), vector.GetZ()];

function emptyWorld() {
  const settings = new Jolt.JoltSettings();
  settings.mMaxWorkerThreads = 0;
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  pairs.EnableCollision(0, 0);
  settings.mObjectLayerPairFilter = pairs;
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  const world = new Jolt.JoltInterface(settings);
  world.GetPhysicsSystem().SetGravity(new Jolt.Vec3(0, 0, 0));
  return world;
}

const world = emptyWorld();
const system = world.GetPhysicsSystem();
const bodies = system.GetBodyInterface();

function addVertex(shared, [x, y, z], inverseMass) {
  const vertex = new Jolt.SoftBodySharedSettingsVertex();
  Object.assign(vertex.mPosition, { x, y, z });
  vertex.mInvMass = inverseMass;
  shared.mVertices.push_back(vertex);
  Jolt.destroy(vertex);
}

function softBody(shared, { substeps, damping }) {
  const settings = new Jolt.SoftBodyCreationSettings(shared, new Jolt.RVec3(0, 0, 0), new Jolt.Quat(0, 0, 0, 1), 0);
  settings.mNumIterations = substeps;
  settings.mLinearDamping = damping;
  settings.mMaxLinearVelocity = UNLIMITED;
  settings.mUpdatePosition = false;
  settings.mAllowSleeping = false;
  const body = bodies.CreateSoftBody(settings);
  const motion = Jolt.castObject(body.GetMotionProperties(), Jolt.SoftBodyMotionProperties);
  return {
    step: () => motion.CustomUpdate(1 / 60, body, system),
    place: (node) => xyz(motion.GetVertex(node).mPosition),
    free: () => bodies.DestroyBody(body.GetID()),
  };
}

function slabConstraints({ nodes, edges, volumes, loads, volume }, massScale) {
  const shared = new Jolt.SoftBodySharedSettings();
  const inverseMass = nodes.length / (GRAMS_PER_MM3 * volume * massScale);
  for (const { rest, pinned } of nodes) addVertex(shared, rest, pinned ? 0 : inverseMass);
  for (const edge of edges.filter((edge) => edge.nodes.some((node) => !nodes[node].pinned))) {
    shared.mEdgeConstraints.push_back(
      new Jolt.SoftBodySharedSettingsEdge(...edge.nodes, 1 / (edge.stiffness * PER_NEWTON)),
    );
  }
  for (const tet of volumes) {
    // Its constraint is on six times the volume.
    shared.mVolumeConstraints.push_back(
      new Jolt.SoftBodySharedSettingsVolume(...tet.nodes, 6 ** 2 / (tet.stiffness * PER_NEWTON)),
    );
  }
  shared.CalculateEdgeLengths();
  shared.CalculateVolumeConstraintVolumes();
  for (const [index, { node, newtons }] of loads.entries()) {
    addVertex(shared, nodes[node].rest.with(2, -FAR_MM), 0);
    const spring = new Jolt.SoftBodySharedSettingsEdge(node, nodes.length + index, FAR_MM / (newtons * PER_NEWTON));
    spring.mRestLength = 0;
    shared.mEdgeConstraints.push_back(spring);
  }
  shared.Optimize();
  return shared;
}

export function joltSlab(slab, setting) {
  const { step, place, free } = softBody(slabConstraints(slab, setting.massScale), setting);
  const sunk = ({ node }) => slab.nodes[node].rest[2] - place(node)[2];
  return {
    step,
    free,
    indentation_mm: () => slab.loads.reduce((sum, load) => sum + sunk(load), 0) / slab.loads.length,
  };
}

/** A soft body of edges. It cannot touch itself, so it is no use for a knot. */
export function joltEdges(line, { substeps, massScale }) {
  const shared = new Jolt.SoftBodySharedSettings();
  const inverseMass = 1 / (THREAD.gramsPerMm * THREAD.spacingMm * massScale);
  line.forEach((point, node) => addVertex(shared, point, node && inverseMass));
  addVertex(shared, [FAR_MM, ...line.at(-1).slice(1)], 0);
  line.forEach((_, node) => shared.mEdgeConstraints.push_back(new Jolt.SoftBodySharedSettingsEdge(node, node + 1, 0)));
  shared.CalculateEdgeLengths();
  shared.Optimize();
  const edges = line.map((_, index) => shared.mEdgeConstraints.at(index));
  const load = edges.find((edge) => edge.mRestLength > FAR_MM / 2);
  load.mRestLength = 0;
  const { step, place, free } = softBody(shared, { substeps, damping: THREAD.damping });
  return {
    step(pullN) {
      load.mCompliance = FAR_MM / (pullN * PER_NEWTON);
      step();
    },
    line: () => line.flatMap((_, node) => place(node)),
    free,
  };
}

/** Capsules on ball joints. A light chain spins unless each link is given `inertia` times its own. */
export function joltCapsules(line, { substeps, massScale, passes, inertia }) {
  const physics = system.GetPhysicsSettings();
  physics.mNumVelocitySteps = passes;
  physics.mNumPositionSteps = Math.ceil(passes / 8);
  physics.mSpeculativeContactDistance = THREAD.radiusMm;
  physics.mPenetrationSlop = THREAD.radiusMm / 20;
  physics.mAllowSleeping = false;
  system.SetPhysicsSettings(physics);
  const neighbours = new Jolt.GroupFilterTable(line.length);
  const shape = new Jolt.CapsuleShape(THREAD.spacingMm / 2, THREAD.radiusMm);
  const up = new Jolt.Vec3(0, 1, 0);
  const links = line.slice(1).map((end, index) => {
    const { middle, span } = between(line[index], end);
    const turn = Jolt.Quat.prototype.sFromTo(up, new Jolt.Vec3(...span));
    const link = new Jolt.BodyCreationSettings(shape, new Jolt.RVec3(...middle), turn, Jolt.EMotionType_Dynamic, 0);
    link.mOverrideMassProperties = Jolt.EOverrideMassProperties_CalculateInertia;
    link.mMassPropertiesOverride.mMass = THREAD.gramsPerMm * THREAD.spacingMm * massScale;
    link.mInertiaMultiplier = inertia;
    link.mLinearDamping = link.mAngularDamping = THREAD.damping;
    link.mFriction = THREAD.friction;
    link.mMaxLinearVelocity = UNLIMITED;
    neighbours.DisableCollision(index, index + 1);
    link.mCollisionGroup = new Jolt.CollisionGroup(neighbours, 0, index);
    const body = bodies.CreateBody(link);
    bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
    Jolt.destroy(link);
    return body;
  });
  const joints = links.map((link, index) => {
    const settings = new Jolt.PointConstraintSettings();
    settings.mPoint1 = settings.mPoint2 = new Jolt.RVec3(...line[index]);
    return settings.Create(links[index - 1] ?? world.sGetFixedToWorldBody(), link);
  });
  joints.forEach((joint) => system.AddConstraint(joint));
  system.OptimizeBroadPhase();
  const [pull, tip] = [new Jolt.Vec3(0, 0, 0), new Jolt.Vec3(0, THREAD.spacingMm / 2, 0)];
  return {
    step(pullN) {
      pull.SetX(pullN * PER_NEWTON);
      links.at(-1).AddForce(pull);
      world.Step(1 / 60, substeps);
    },
    line: () => [...line[0], ...links.flatMap((link) => xyz(link.GetWorldTransform().MulVec3(tip)))],
    free() {
      joints.forEach((joint) => system.RemoveConstraint(joint));
      links.forEach((link) => bodies.RemoveBody(link.GetID()));
      links.forEach((link) => bodies.DestroyBody(link.GetID()));
    },
  };
}
