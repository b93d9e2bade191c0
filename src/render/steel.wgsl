struct Steel {
    @builtin(position) clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) finish: vec4<f32>,
}

// An instrument fades where it comes within this of the line from the eye to the work.
const CLEARING_MM = 7.0;

@vertex
fn steel_vertex(@location(0) position: vec3<f32>, @location(1) normal: vec3<f32>, @location(2) finish: vec4<f32>) -> Steel {
    return Steel(frame.view_projection * vec4(position, 1.0), position, normal, finish);
}

fn hides_the_work(point: vec3<f32>) -> f32 {
    let sight = frame.focus - frame.eye;
    let share = dot(point - frame.eye, sight) / dot(sight, sight);
    let aside_mm = distance(point, frame.eye + sight * share) / share;
    let in_front = smoothstep(1.0, 4.0, (1.0 - share) * length(sight));
    return max((1.0 - smoothstep(0.5 * CLEARING_MM, CLEARING_MM, aside_mm)) * in_front, 1.0 - smoothstep(0.3, 0.55, share));
}

// Steel shows what it reflects: the lamp and ceiling above, a dark rim of room, and the field below.
@fragment
fn steel_fragment(steel: Steel) -> @location(0) vec4<f32> {
    let normal = normalize(steel.normal);
    let to_eye = normalize(frame.eye - steel.position);
    let mirrored = reflect(-to_eye, normal);
    let ceiling = vec3(0.62, 0.67, 0.74) + 0.3 * smoothstep(0.1, 0.5, -mirrored.x);
    let room = mix(vec3(0.07, 0.085, 0.11), ceiling, smoothstep(-0.2, 0.6, mirrored.z));
    let surroundings = mix(0.12 + 0.2 * decode(frame.skin), room, smoothstep(-0.75, -0.25, mirrored.z));
    let glints = 0.8 * gloss(normal, normalize(LAMP + to_eye), 70.0) + 0.3 * gloss(normal, to_eye, 8.0);
    let colour = veiled(decode(steel.finish.rgb) * (surroundings + glints), steel.position);
    return vec4(encode(colour), 1.0 - 0.75 * steel.finish.a * hides_the_work(steel.position));
}
