struct Line {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec4<f32>,
}

@vertex
fn line_vertex(@location(0) position: vec3<f32>, @location(1) colour: vec4<f32>) -> Line {
    return Line(frame.view_projection * vec4(position, 1.0), colour);
}

@fragment
fn line_fragment(line: Line) -> @location(0) vec4<f32> {
    return line.colour;
}
