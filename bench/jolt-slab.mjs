// The slab in Jolt Physics. Only its multithreaded build has SIMD, so that one is run, with no workers.
import loadJolt from "jolt-physics/wasm-compat-multithread";

/** Jolt's cheapest setting that comes within 5% of its own converged indentation in 0.1 s, and stays there. */
const SETTING = { substeps: 14, massScale: 1600, damping: 60 };
/** In millimetres and grams, the unit of force is the micronewton. */
const PER_NEWTON = 1e6;
const GRAMS_PER_MM3 = 1.1e-3;
/** Jolt cannot load one vertex, so each load is a spring of no length to a pin this far below. */
const FAR_MM = 1e5;

function emptyWorld(Jolt) {
  const settings = new Jolt.JoltSettings();
  settings.mMaxWorkerThreads = 0;
  settings.mObjectLayerPairFilter = new Jolt.ObjectLayerPairFilterTable(1);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(
    layers,
    1,
    settings.mObjectLayerPairFilter,
    1,
  );
  const system = new Jolt.JoltInterface(settings).GetPhysicsSystem();
  system.SetGravity(new Jolt.Vec3(0, 0, 0));
  return system;
}

function constraints(Jolt, { nodes, edges, volumes, loads, volume }) {
  const shared = new Jolt.SoftBodySharedSettings();
  const addVertex = ([x, y, z], inverseMass) => {
    const vertex = new Jolt.SoftBodySharedSettingsVertex();
    vertex.mPosition = new Jolt.Float3(x, y, z);
    vertex.mInvMass = inverseMass;
    shared.mVertices.push_back(vertex);
  };
  const inverseMass = nodes.length / (GRAMS_PER_MM3 * volume * SETTING.massScale);
  for (const { rest, pinned } of nodes) addVertex(rest, pinned ? 0 : inverseMass);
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
    addVertex(nodes[node].rest.with(2, -FAR_MM), 0);
    const spring = new Jolt.SoftBodySharedSettingsEdge(node, nodes.length + index, FAR_MM / (newtons * PER_NEWTON));
    spring.mRestLength = 0;
    shared.mEdgeConstraints.push_back(spring);
  }
  shared.Optimize();
  return shared;
}

export async function joltSlab(slab) {
  const Jolt = await loadJolt();
  const system = emptyWorld(Jolt);
  const settings = new Jolt.SoftBodyCreationSettings(
    constraints(Jolt, slab),
    new Jolt.RVec3(0, 0, 0),
    new Jolt.Quat(0, 0, 0, 1),
    0,
  );
  settings.mNumIterations = SETTING.substeps;
  settings.mLinearDamping = SETTING.damping;
  settings.mMaxLinearVelocity = 1e9;
  settings.mUpdatePosition = false;
  settings.mAllowSleeping = false;
  const body = system.GetBodyInterface().CreateSoftBody(settings);
  const motion = Jolt.castObject(body.GetMotionProperties(), Jolt.SoftBodyMotionProperties);
  const sunk = ({ node }) => slab.nodes[node].rest[2] - motion.GetVertex(node).mPosition.GetZ();
  return {
    step: () => motion.CustomUpdate(1 / 60, body, system),
    indentation_mm: () => slab.loads.reduce((sum, load) => sum + sunk(load), 0) / slab.loads.length,
  };
}
