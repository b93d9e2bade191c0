struct TissueVertex {
    @location(0) position_and_strain: vec4<f32>,
    @location(1) normal_and_surface: vec4<f32>,
    // Along the wound, across the surface, below the skin and behind the edge, before it was deformed.
    @location(2) material: vec4<f32>,
}

struct Tissue {
    @builtin(position) clip: vec4<f32>,
    @location(0) position_and_strain: vec4<f32>,
    @location(1) normal_and_openness: vec4<f32>,
    @location(2) material: vec4<f32>,
    @location(3) @interpolate(flat, either) surface: i32,
}

// The order of Surface in the simulation.
const TOP = 0;
const WALL = 1;
const UNDER = 2;
const FLOOR = 5;
const DRAPE = 6;

// The order of PATTERNS.
const SKIN = 0;
const LOBULES = 1;
const FIBRES = 2;
const WEAVE = 3;
const TILE_MM = 12.0;

// Tissue that hides nothing is squeezed into the far end of the depth range, where it hides only itself.
fn tissue_clip(position: vec3<f32>) -> vec4<f32> {
    let clip = frame.view_projection * vec4(position, 1.0);
    return vec4(clip.xy, select(clip.z, clip.w * 0.99 + clip.z * 0.01, tissue_hides_nothing()), clip.w);
}

@vertex
fn tissue_vertex(vertex: TissueVertex) -> Tissue {
    let position = vertex.position_and_strain.xyz;
    let normal = vertex.normal_and_surface.xyz;
    let lighting = vec4(normal, openness(position, normal));
    return Tissue(tissue_clip(position), vertex.position_and_strain, lighting, vertex.material, i32(vertex.normal_and_surface.w));
}

struct Material {
    colour: vec3<f32>,
    // The slope of its relief, along the wound and across it.
    slope: vec2<f32>,
    shine: f32,
    sharpness: f32,
    // How far light travels under its surface, from 0 to 1.
    scattering: f32,
}

// How far a place on the skin is under the drape. The opening is a rounded rectangle.
fn under_drape(material: vec4<f32>) -> f32 {
    return length(max(abs(material.yx) - frame.window + 7.0, vec2(0.0))) - 7.0;
}

fn cloth(pattern: vec4<f32>, material: vec4<f32>, inside_mm: f32) -> Material {
    let outwards = normalize(max(abs(material.xy) - frame.window.yx + 7.0, vec2(1e-4))) * sign(material.xy);
    let hem = 1.0 - smoothstep(0.0, 0.7, inside_mm);
    let seam = clamp(1.0 - 3.0 * abs(inside_mm - 2.4), 0.0, 1.0);
    let creases = sin(material.xy * vec2(0.19, 0.27) + 1.7 * sin(material.yx * vec2(0.11, 0.08)));
    let slope = 0.35 * pattern.xy + 1.1 * hem * outwards + 0.16 * creases * smoothstep(2.0, 9.0, inside_mm);
    let colour = vec3(0.045, 0.2, 0.27) * (0.8 + 0.25 * pattern.z + 0.14 * pattern.w - 0.3 * seam);
    return Material(colour, slope, 0.0, 4.0, 0.0);
}

// Pressure drives the blood out, which leaves skin paler and less red.
fn blanched(colour: vec3<f32>, strain: f32) -> vec3<f32> {
    return colour * mix(vec3(1.0), vec3(1.07, 1.26, 1.3), smoothstep(0.1, 0.42, strain));
}

fn skin(pattern: vec4<f32>, material: vec4<f32>, inside_mm: f32, strain: f32) -> Material {
    let is_whole = f32(frame.lesion_radius > 0.0);
    let mole = is_whole * (1.0 - smoothstep(-0.25, 0.1, length(material.xy) - frame.lesion_radius + 0.3 * (pattern.w - 0.5)));
    let flush = 0.45 * (1.0 - is_whole) * (1.0 - smoothstep(0.0, 3.5, material.w)) + 0.3 * (pattern.w - 0.5);
    let shade = (0.9 + 0.13 * pattern.z) * (1.0 - 0.4 * smoothstep(-1.1, 0.2, inside_mm));
    let colour = decode(frame.skin) * shade * (1.0 - flush * vec3(0.02, 0.24, 0.2)) * (1.0 - mole * vec3(0.8, 0.88, 0.9));
    return Material(blanched(colour, strain), 0.3 * pattern.xy, 0.06, 22.0, 0.8);
}

// Epidermis, a pink line of capillaries, and then pale collagen.
fn cut_face(pattern: vec4<f32>, depth_mm: f32, strain: f32) -> Material {
    let wavy = depth_mm + 0.09 * (pattern.w - 0.5);
    let collagen = mix(vec3(0.84, 0.56, 0.5), vec3(0.93, 0.8, 0.73), pattern.z);
    let vessels = max(1.0 - smoothstep(0.15, 0.75, wavy), 0.8 * smoothstep(0.8, 0.95, pattern.w));
    let dermis = mix(collagen, vec3(0.76, 0.22, 0.2), 0.7 * vessels * (1.0 - smoothstep(0.1, 0.42, strain)));
    let colour = mix(decode(frame.skin) * vec3(0.55, 0.45, 0.42), dermis, smoothstep(0.13, 0.19, wavy));
    return Material(colour, 0.3 * pattern.xy, 0.2, 60.0, 1.0);
}

// Collagen, with small pearls of fat that came away with it.
fn underside(pattern: vec4<f32>, strain: f32) -> Material {
    let pearl = smoothstep(0.55, 0.8, pattern.z) * smoothstep(0.45, 0.65, pattern.w);
    let collagen = mix(vec3(0.78, 0.36, 0.32), vec3(0.88, 0.62, 0.55), smoothstep(0.0, 0.7, pattern.z));
    return Material(blanched(mix(collagen, vec3(0.92, 0.68, 0.3), 0.75 * pearl), 0.6 * strain), 0.4 * pattern.xy, 0.22, 70.0, 1.0);
}

fn fat(pattern: vec4<f32>) -> Material {
    let lobule = mix(vec3(0.92, 0.55, 0.1), vec3(1.0, 0.76, 0.24), pattern.w);
    return Material(mix(vec3(0.8, 0.33, 0.1), lobule, smoothstep(0.0, 0.7, pattern.z)), 1.3 * pattern.xy, 0.36, 90.0, 1.0);
}

fn fascia(pattern: vec4<f32>) -> Material {
    let colour = mix(vec3(0.48, 0.11, 0.09), vec3(0.76, 0.42, 0.36), smoothstep(0.25, 0.85, pattern.z));
    return Material(colour, 0.45 * pattern.xy, 0.2, 50.0, 0.6);
}

fn material_of(tissue: Tissue) -> Material {
    let surface = tissue.surface;
    let strain = tissue.position_and_strain.w;
    let inside_mm = under_drape(tissue.material);
    let outer = surface == TOP || surface == DRAPE;
    let layer = select(select(LOBULES, FIBRES, surface == WALL || surface == FLOOR), select(SKIN, WEAVE, inside_mm > 0.0), outer);
    let texel = textureSample(patterns, tiling, tissue.material.xy * (select(1.0, 2.2, surface == UNDER) / TILE_MM), layer);
    let pattern = vec4(texel.xy * 2.0 - 1.0, texel.zw);
    if outer {
        if inside_mm > 0.0 {
            return cloth(pattern, tissue.material, inside_mm);
        }
        return skin(pattern, tissue.material, inside_mm, strain);
    } else if surface == WALL {
        return cut_face(pattern, tissue.material.z, strain);
    } else if surface == UNDER {
        return underside(pattern, strain);
    } else if surface == FLOOR {
        return fascia(pattern);
    }
    return fat(pattern);
}

fn for_the_view(colour: vec3<f32>, tissue: Tissue, scattering: f32) -> vec3<f32> {
    let grey = dot(colour, vec3(0.3, 0.55, 0.15));
    switch frame.view {
        case SEE_THROUGH: { return mix(colour, vec3(grey), 0.25) * 0.7 + 0.2; }
        case TENSION: { return vec3(0.42 + 0.3 * grey); }
        case STRAIN: { return select(colour_map(tissue.position_and_strain.w / frame.full_strain), vec3(grey), scattering < 0.7); }
        default: { return vec3(0.004, 0.008, 0.012) + colour * 0.05; }
    }
}

@fragment
fn tissue_fragment(tissue: Tissue) -> @location(0) vec4<f32> {
    var material = material_of(tissue);
    if frame.view != NATURAL {
        material = Material(for_the_view(material.colour, tissue, material.scattering), 0.3 * material.slope, 0.0, 4.0, 0.0);
    }
    let position = tissue.position_and_strain.xyz;
    let open = tissue.normal_and_openness.w;
    let broad = normalize(tissue.normal_and_openness.xyz);
    // The patterns' first axis stays near the wound's, however the edge is folded.
    let relief = vec3(-broad.z * material.slope.y, material.slope.x, broad.x * material.slope.y);
    let normal = normalize(broad - relief);
    let to_eye = normalize(frame.eye - position);
    let lamp = lamplight(position + 0.14 * broad, open);

    // Red light travels furthest in flesh, so it wraps furthest round a shape and into a shadow, and shows least relief.
    let spread = vec3(0.5, 0.2, 0.12) * material.scattering;
    let facing = mix(vec3(dot(normal, LAMP)), vec3(dot(broad, LAMP)), spread);
    let direct = max(facing + 0.25 + spread, vec3(0.0)) / (1.25 + spread) * mix(vec3(lamp), vec3(1.0), 0.3 + 0.4 * spread);
    let sky = mix(vec3(open), vec3(1.0), 0.25 + 1.1 * spread);
    let light = 0.44 * direct + (0.4 + 0.2 * max(dot(normal, to_eye), 0.0)) * sky;
    let glints = gloss(normal, normalize(LAMP + to_eye), material.sharpness) * lamp + 0.5 * gloss(normal, to_eye, material.sharpness) * open;
    return vec4(encode(material.colour * light + material.shine * glints), 1.0);
}

struct Puncture {
    @builtin(position) clip: vec4<f32>,
    @location(0) offset: vec3<f32>,
}

// A stain on the surface. It is brought towards the eye, since the drawn surface bulges past the simulated one.
@vertex
fn puncture_vertex(@builtin(vertex_index) corner: u32, hole: SphereInstance) -> Puncture {
    let offset = square_corner(corner, hole.axis_and_along.xyz);
    let position = hole.centre_and_radius.xyz + offset * hole.centre_and_radius.w;
    return Puncture(tissue_clip(position + 0.3 * normalize(frame.eye - position)), offset);
}

@fragment
fn puncture_fragment(puncture: Puncture) -> @location(0) vec4<f32> {
    let out = length(puncture.offset);
    let colour = mix(vec3(0.33, 0.05, 0.06), vec3(0.7, 0.17, 0.16), smoothstep(0.2, 0.5, out));
    return vec4(colour, select(0.0, 0.9, frame.view == NATURAL) * (1.0 - smoothstep(0.25, 1.0, out)));
}
