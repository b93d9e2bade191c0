struct SphereInstance {
    @location(0) centre_and_radius: vec4<f32>,
    @location(1) tangent: vec3<f32>,
    @location(2) colour: vec4<f32>,
}

struct Sphere {
    @builtin(position) clip: vec4<f32>,
    // From the centre to this point of the square that faces the eye, in radii.
    @location(0) offset: vec3<f32>,
    @location(1) centre_and_radius: vec4<f32>,
    @location(2) tangent: vec3<f32>,
    @location(3) colour: vec3<f32>,
}

struct Shaded {
    @location(0) colour: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

// A far thread is never drawn thinner than twice this.
const LEAST_RADIUS_PX = 0.8;

@vertex
fn sphere_vertex(@builtin(vertex_index) corner: u32, sphere: SphereInstance) -> Sphere {
    let centre = sphere.centre_and_radius.xyz;
    let radius = max(sphere.centre_and_radius.w, LEAST_RADIUS_PX * frame.pixel_at_1_mm * distance(frame.eye, centre));
    let to_eye = normalize(frame.eye - centre);
    let right = normalize(cross(vec3(0.001, 0.0, 1.0), to_eye));
    let offset = right * (f32(corner & 1u) * 2.0 - 1.0) + cross(to_eye, right) * (f32(corner & 2u) - 1.0);
    let clip = frame.view_projection * vec4(centre + offset * radius, 1.0);
    return Sphere(clip, offset, vec4(centre, radius), sphere.tangent, pow(sphere.colour.rgb, vec3(2.2)));
}

// Each sphere writes its true depth, and is lit as a slice of the strand, so that no beads show.
@fragment
fn sphere_fragment(sphere: Sphere) -> Shaded {
    let from_centre = length(sphere.offset);
    let coverage = (1.0 - from_centre) / max(fwidth(from_centre), 1e-4) + 0.6;
    if coverage <= 0.0 {
        discard;
    }
    let centre = sphere.centre_and_radius.xyz;
    let to_eye = normalize(frame.eye - centre);
    let outwards = sphere.offset + to_eye * sqrt(max(1.0 - from_centre * from_centre, 0.0));
    let normal = normalize(outwards - sphere.tangent * dot(outwards, sphere.tangent) + to_eye * 0.01);
    let clip = frame.view_projection * vec4(centre + outwards * sphere.centre_and_radius.w, 1.0);
    let lit = encode(sphere.colour * diffuse(normal, to_eye) + 0.16 * gloss(normal, to_eye, 14.0));
    return Shaded(vec4(lit.rgb, min(coverage, 1.0)), clip.z / clip.w);
}
