struct Frame {
    view_projection: mat4x4<f32>,
    eye: vec3<f32>,
    pixel_at_1_mm: f32,
    // x is 1 when the tissue is see-through.
    options: vec4<f32>,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// Towards the theatre lamp.
const LAMP = vec3(0.267, -0.356, 0.895);

// The surfaces are plain 8-bit on both back ends, so colours are encoded here.
fn encode(linear: vec3<f32>) -> vec4<f32> {
    return vec4(pow(clamp(linear, vec3(0.0), vec3(1.0)), vec3(1.0 / 2.2)), 1.0);
}

// The lamp, a headlight, and light that has scattered round the edge of the shape.
fn diffuse(normal: vec3<f32>, to_eye: vec3<f32>) -> f32 {
    let wrapped = max(dot(normal, LAMP) + 0.35, 0.0) / 1.35;
    return 0.2 + 0.58 * wrapped + 0.26 * max(dot(normal, to_eye), 0.0);
}

fn gloss(normal: vec3<f32>, to_eye: vec3<f32>, sharpness: f32) -> f32 {
    return pow(max(dot(normal, normalize(LAMP + to_eye)), 0.0), sharpness);
}
