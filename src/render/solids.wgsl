struct SolidVertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) rest: vec3<f32>,
    @location(3) finish_and_openness: vec2<f32>,
}

struct Solid {
    @builtin(position) clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) rest: vec3<f32>,
    @location(3) finish_and_openness: vec2<f32>,
}

// The order of Surface in the simulation.
const TOP = 0;
const WALL = 1;
const UNDER = 2;
const FLOOR = 5;
const DRAPE = 6;

fn project(vertex: SolidVertex) -> Solid {
    let clip = frame.view_projection * vec4(vertex.position, 1.0);
    return Solid(clip, vertex.position, normalize(vertex.normal), vertex.rest, vertex.finish_and_openness);
}

@vertex
fn solid_vertex(vertex: SolidVertex) -> Solid {
    return project(vertex);
}

// See-through tissue is squeezed into the far end of the depth range, where it hides only itself.
@vertex
fn tissue_vertex(vertex: SolidVertex) -> Solid {
    var solid = project(vertex);
    solid.clip.z = mix(solid.clip.z, solid.clip.w * 0.99 + solid.clip.z * 0.01, frame.options.x);
    return solid;
}

// Crossed, warped waves: smooth, the same on every GPU, and cheap enough for a software renderer. xyz is the slope.
fn mottle(p: vec3<f32>) -> vec4<f32> {
    let q = p + 0.9 * sin(p.yzx * 0.83 + p.zxy * 0.57 + vec3(1.0, 2.6, 4.1));
    let phases = vec3(dot(q, vec3(0.9, 0.3, 0.45)), dot(q, vec3(-0.45, 0.95, 0.35)), dot(q, vec3(-0.4, -0.55, 0.9)));
    let waves = sin(phases);
    return vec4(cos(phases) * waves.yzx, dot(waves, waves.yzx) / 3.0 + dot(waves, vec3(0.2)));
}

@fragment
fn tissue_fragment(solid: Solid) -> @location(0) vec4<f32> {
    let surface = i32(solid.finish_and_openness.x + 0.5);
    let to_eye = normalize(frame.eye - solid.position);
    let pattern = mottle(solid.rest * select(select(2.2, 6.0, surface <= UNDER), 0.0, surface == DRAPE));
    var colour = vec3(0.03, 0.15, 0.2);
    var relief = 0.0;
    var wetness = 0.0;
    if surface == TOP {
        colour = vec3(0.68, 0.39, 0.27) * (1.0 + 0.018 * pattern.w);
        relief = 0.015;
        wetness = 0.035;
    } else if surface == WALL || surface == UNDER {
        let dermis = mix(vec3(0.9, 0.5, 0.46), vec3(0.9, 0.72, 0.66), smoothstep(0.1, 1.0, -solid.rest.z) * (0.85 + 0.25 * pattern.w));
        colour = mix(vec3(0.42, 0.17, 0.11), dermis, smoothstep(0.08, 0.2, -solid.rest.z));
        colour = select(colour, mix(vec3(0.82, 0.42, 0.36), vec3(0.88, 0.6, 0.42), 0.5 + 0.4 * pattern.w), surface == UNDER);
        relief = 0.06;
        wetness = 0.18;
    } else if surface == FLOOR {
        colour = vec3(0.5, 0.13, 0.1);
    } else if surface != DRAPE {
        colour = mix(vec3(0.8, 0.33, 0.1), vec3(0.95, 0.66, 0.16), smoothstep(-0.55, 0.05, pattern.w));
        relief = 0.25;
        wetness = 0.3;
    }
    let normal = normalize(normalize(solid.normal) + relief * pattern.xyz);
    let openness = solid.finish_and_openness.y;
    // Light that has been through flesh comes out red, so shade is warm.
    let light = pow(vec3(diffuse(normal, to_eye) * openness), vec3(0.85, 1.05, 1.1));
    let lit = colour * light + wetness * openness * gloss(normal, to_eye, 30.0);
    return encode(mix(lit, vec3(0.004, 0.008, 0.012) + lit * 0.05, frame.options.x));
}

// Steel shows what it reflects: the lamp and ceiling above, a dark rim of room, and skin below.
@fragment
fn steel_fragment(solid: Solid) -> @location(0) vec4<f32> {
    let normal = normalize(solid.normal);
    let to_eye = normalize(frame.eye - solid.position);
    let height = reflect(-to_eye, normal).z;
    let room = mix(vec3(0.07, 0.08, 0.1), vec3(0.72, 0.77, 0.84), smoothstep(-0.15, 0.85, height));
    let surroundings = mix(vec3(0.17, 0.12, 0.11), room, smoothstep(-0.7, -0.1, height));
    return encode(surroundings * solid.finish_and_openness.x + 0.7 * gloss(normal, to_eye, 50.0));
}
