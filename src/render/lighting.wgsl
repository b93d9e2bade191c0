@group(1) @binding(0) var patterns: texture_2d_array<f32>;
@group(1) @binding(1) var tiling: sampler;
@group(1) @binding(2) var heights: texture_2d<f32>;
@group(1) @binding(3) var plain: sampler;
@group(1) @binding(4) var shadows: texture_depth_2d;
@group(1) @binding(5) var comparing: sampler_comparison;

// Towards the theatre lamp, and the two axes of its view.
const LAMP = vec3(0.267, -0.356, 0.8956);
const LAMP_RIGHT = vec3(0.8, 0.6, 0.0);
const LAMP_UP = vec3(-0.5374, 0.7165, 0.445);
// Both maps reach this far from the wound's centre.
const MAPPED_MM = 38.0;
const LOWEST_MM = -15.0;
const HEIGHTS_MM = 26.0;
const PENUMBRA_MM = 0.4;

fn seen_from_lamp(point: vec3<f32>) -> vec3<f32> {
    return vec3(vec2(dot(point, LAMP_RIGHT), dot(point, LAMP_UP)) / MAPPED_MM, 0.8 - dot(point, LAMP) / 200.0);
}

@vertex
fn shadow_vertex(@location(0) position: vec3<f32>) -> @builtin(position) vec4<f32> {
    return vec4(seen_from_lamp(position), 1.0);
}

struct Height {
    @builtin(position) clip: vec4<f32>,
    @location(0) share: f32,
}

@vertex
fn height_vertex(@location(0) position: vec3<f32>) -> Height {
    return Height(vec4(position.xy / MAPPED_MM, 0.5, 1.0), (position.z - LOWEST_MM) / HEIGHTS_MM);
}

@fragment
fn height_fragment(height: Height) -> @location(0) vec4<f32> {
    return vec4(height.share);
}

// The top of the tissue, seen from straight above.
fn tissue_height(at: vec2<f32>) -> f32 {
    return LOWEST_MM + HEIGHTS_MM * textureSampleLevel(heights, plain, 0.5 + at * vec2(0.5, -0.5) / MAPPED_MM, 0.0).x;
}

// Ambient occlusion: the share of the sky that tissue leaves open. Ground that rises h at a distance r hides
// h² / (h² + r²) of it in that direction. The samples spiral outwards, in front of the surface.
fn openness(point: vec3<f32>, normal: vec3<f32>) -> f32 {
    var hidden = 0.0;
    var way = vec2(1.0, 0.0);
    for (var i = 0; i < 12; i++) {
        let reach = 0.7 + 0.38 * f32(i);
        let rise = max(tissue_height(point.xy + (way + 0.8 * normal.xy) * reach) - point.z - 0.15, 0.0);
        hidden += rise * rise / (rise * rise + 2.0 * reach * reach);
        way = vec2(dot(way, vec2(-0.7374, -0.6755)), dot(way, vec2(0.6755, -0.7374)));
    }
    return 1.0 - hidden / 12.0;
}

// How much of the lamp a point sees. Without a shadow map, the open sky stands in for it.
fn lamplight(point: vec3<f32>, open: f32) -> f32 {
    if SHADOW_TAPS == 0 {
        return open;
    }
    let seen = seen_from_lamp(point);
    let taps = f32(max(SHADOW_TAPS, 1));
    var lit = 0.0;
    for (var row = 0; row < SHADOW_TAPS; row++) {
        for (var column = 0; column < SHADOW_TAPS; column++) {
            let offset = ((vec2(f32(column), f32(row)) + 0.5) / taps - 0.5) * PENUMBRA_MM / MAPPED_MM;
            lit += textureSampleCompareLevel(shadows, comparing, 0.5 + (seen.xy + offset) * vec2(0.5, -0.5), seen.z - 0.0006);
        }
    }
    return mix(lit / (taps * taps), 1.0, smoothstep(0.85, 1.0, max(abs(seen.x), abs(seen.y))));
}

// Schlick's stand-in for a power, taken to the fourth to shorten its tail.
fn gloss(normal: vec3<f32>, halfway: vec3<f32>, sharpness: f32) -> f32 {
    let facing = max(dot(normal, halfway), 0.0);
    let peak = facing / (0.25 * sharpness * (1.0 - facing) + facing);
    return peak * peak * peak * peak;
}

// In the see-through view, what lies inside the tissue is veiled by it.
fn veiled(colour: vec3<f32>, point: vec3<f32>) -> vec3<f32> {
    if frame.view != SEE_THROUGH {
        return colour;
    }
    return mix(colour, decode(frame.skin) * 0.5 + 0.25, 0.2 * smoothstep(0.0, 0.3, tissue_height(point.xy) - point.z));
}
