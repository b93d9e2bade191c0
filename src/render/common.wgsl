struct Frame {
    view_projection: mat4x4<f32>,
    eye: vec3<f32>,
    pixel_at_1_mm: f32,
    // The place that is being worked on.
    focus: vec3<f32>,
    least_radius_at_1_mm: f32,
    skin: vec3<f32>,
    view: u32,
    window: vec2<f32>,
    full_strain: f32,
    lesion_radius: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// The order of View.
const NATURAL = 0u;
const SEE_THROUGH = 1u;
const TENSION = 2u;
const STRAIN = 3u;
const INSPECT = 4u;

fn tissue_hides_nothing() -> bool {
    return frame.view != NATURAL && frame.view != STRAIN;
}

// The surfaces are plain 8-bit on both back ends, so colours are encoded here. A gamma of 2 spares a software
// renderer a power for each pixel.
fn encode(linear: vec3<f32>) -> vec3<f32> {
    return sqrt(clamp(linear, vec3(0.0), vec3(1.0)));
}

fn decode(colour: vec3<f32>) -> vec3<f32> {
    return colour * colour;
}

// Five stops of viridis, which also reads by lightness alone. The legend in the page has the same.
fn colour_map(share: f32) -> vec3<f32> {
    let past = clamp(vec4(4.0 * share) - vec4(0.0, 1.0, 2.0, 3.0), vec4(0.0), vec4(1.0));
    var colour = mix(vec3(68.0, 1.0, 84.0), vec3(59.0, 82.0, 139.0), past.x);
    colour = mix(colour, vec3(33.0, 145.0, 140.0), past.y);
    colour = mix(colour, vec3(94.0, 201.0, 98.0), past.z);
    return decode(mix(colour, vec3(253.0, 231.0, 37.0), past.w) / 255.0);
}

// A corner of a square of half-width 1 that faces along `axis`.
fn square_corner(corner: u32, axis: vec3<f32>) -> vec3<f32> {
    let right = normalize(cross(vec3(0.013, 0.999, 0.031), axis));
    return right * (f32(corner & 1u) * 2.0 - 1.0) + cross(axis, right) * (f32(corner & 2u) - 1.0);
}
