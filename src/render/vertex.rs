//! What the passes draw. Each layout matches a struct in the shaders.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct SolidVertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// For tissue, its undeformed position, which the textures are fixed to.
    pub rest: Vec3,
    /// For tissue, the [`crate::sim::tissue::Surface`]. For steel, how bright it is.
    pub finish: f32,
    /// How much light reaches it, from 0 to 1.
    pub openness: f32,
}

impl SolidVertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
        wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x2];
}

#[derive(Default)]
pub struct Solid {
    pub vertices: Vec<SolidVertex>,
    pub indices: Vec<u32>,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Sphere {
    centre: Vec3,
    radius: f32,
    /// Along the strand that it is part of, or zero for a ball.
    tangent: Vec3,
    colour: [u8; 4],
}

impl Sphere {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 3] =
        wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Unorm8x4];

    pub fn new(centre: DVec3, radius: f64, tangent: DVec3, colour: [u8; 4]) -> Self {
        Self { centre: centre.as_vec3(), radius: radius as f32, tangent: tangent.as_vec3(), colour }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LineVertex {
    pub position: Vec3,
    pub colour: [u8; 4],
}

impl LineVertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 2] = wgpu::vertex_attr_array![0 => Float32x3, 1 => Unorm8x4];
}
