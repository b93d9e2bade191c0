struct SphereInstance {
    @location(0) centre_and_radius: vec4<f32>,
    @location(1) axis_and_along: vec4<f32>,
    @location(2) colour: vec4<f32>,
    @location(3) finish_and_load: vec2<f32>,
}

struct Sphere {
    @builtin(position) clip: vec4<f32>,
    // From the centre to this point of the square that faces the eye, in radii.
    @location(0) offset: vec3<f32>,
    @location(1) @interpolate(flat, either) centre_and_radius: vec4<f32>,
    @location(2) @interpolate(flat, either) axis_and_along: vec4<f32>,
    @location(3) @interpolate(flat, either) colour_and_finish: vec4<f32>,
    @location(4) @interpolate(flat, either) radius_px_and_openness: vec2<f32>,
}

struct Shaded {
    @location(0) colour: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

// The order of Finish.
const MARKER = 0.0;
const BRAID = 1.0;

fn strand_colour(sphere: SphereInstance) -> vec3<f32> {
    if sphere.finish_and_load.x != MARKER && frame.view == TENSION {
        return colour_map(sphere.finish_and_load.y);
    }
    return select(decode(sphere.colour.rgb), vec3(0.9), sphere.finish_and_load.x != MARKER && frame.view == STRAIN);
}

@vertex
fn sphere_vertex(@builtin(vertex_index) corner: u32, sphere: SphereInstance) -> Sphere {
    let centre = sphere.centre_and_radius.xyz;
    let away = distance(frame.eye, centre);
    let radius = max(sphere.centre_and_radius.w, frame.least_radius_at_1_mm * away);
    let radius_px = radius / (frame.pixel_at_1_mm * away);
    // Half a pixel more, for the soft edge.
    let offset = square_corner(corner, (frame.eye - centre) / away) * (1.0 + 0.5 / radius_px);
    let sunk = clamp((tissue_height(centre.xy) - centre.z) / 1.5, 0.0, 1.0);
    let open = select(1.0 - 0.45 * sunk, 1.0, tissue_hides_nothing());
    return Sphere(
        frame.view_projection * vec4(centre + offset * radius, 1.0),
        offset,
        vec4(centre, radius),
        sphere.axis_and_along,
        vec4(strand_colour(sphere), sphere.finish_and_load.x),
        vec2(radius_px, open),
    );
}

@vertex
fn sphere_shadow_vertex(@builtin(vertex_index) corner: u32, sphere: SphereInstance) -> @builtin(position) vec4<f32> {
    let radius = select(sphere.centre_and_radius.w, 0.0, sphere.finish_and_load.x == MARKER);
    return vec4(seen_from_lamp(sphere.centre_and_radius.xyz + square_corner(corner, LAMP) * radius), 1.0);
}

// A herringbone of yarns, from -1 in a groove to 1 on a ridge. `along` is in radii, and `across` runs from -1 to 1.
fn braid(along: f32, across: f32) -> f32 {
    let column = abs(fract(0.6 * across * (1.0 + 0.4 * across * across)) * 2.0 - 1.0);
    return sin(6.283 * (0.62 * along + 0.9 * column));
}

// Each sphere writes its true depth, and is lit as a slice of the strand, so that no beads show.
@fragment
fn sphere_fragment(sphere: Sphere) -> Shaded {
    let radius_px = sphere.radius_px_and_openness.x;
    let from_centre = length(sphere.offset);
    let coverage = (1.0 - from_centre) * radius_px + 0.5;
    if coverage <= 0.05 {
        discard;
    }
    let to_eye = normalize(frame.eye - sphere.centre_and_radius.xyz);
    let outwards = sphere.offset + to_eye * sqrt(max(1.0 - from_centre * from_centre, 0.0));
    let position = sphere.centre_and_radius.xyz + outwards * sphere.centre_and_radius.w;
    let axis = sphere.axis_and_along.xyz;
    let normal = normalize(outwards - axis * dot(outwards, axis) + to_eye * 0.01);

    let open = sphere.radius_px_and_openness.y;
    let lamp = select(lamplight(position + 0.2 * LAMP, open), 1.0, tissue_hides_nothing());
    // A dark rim parts a strand from the one behind it.
    let front = max(dot(normal, normalize(to_eye - axis * dot(to_eye, axis) * 0.999)), 0.0);
    let light = (0.12 + 0.62 * front * front) * open + 0.42 * max(dot(normal, LAMP) + 0.3, 0.0) * (0.35 + 0.65 * lamp);
    // A strand's highlight is a line along it, wherever its section faces the light.
    let halfway = LAMP + 2.0 * to_eye;
    let shine = normalize(halfway - axis * dot(halfway, axis) * 0.999);
    var colour = sphere.colour_and_finish.rgb * light;
    if sphere.colour_and_finish.w == BRAID {
        let yarn = braid(sphere.axis_and_along.w + dot(outwards, axis), dot(normal, cross(axis, to_eye)));
        let shown = yarn * smoothstep(1.5, 4.0, radius_px);
        colour = colour * (1.0 + 0.38 * shown) + 0.045 * (1.0 + shown) * gloss(normal, shine, 6.0) * open;
    } else {
        colour += 0.5 * gloss(normal, shine, min(12.0 * radius_px, 70.0)) * open;
    }
    let clip = frame.view_projection * vec4(position, 1.0);
    return Shaded(vec4(encode(veiled(colour, position)), min(coverage, 1.0)), clip.z / clip.w);
}
