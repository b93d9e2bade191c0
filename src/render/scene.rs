//! One frame's geometry. Each layout matches the inputs of a vertex shader.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

#[derive(Default)]
pub struct Scene {
    pub tissue: Vec<TissueVertex>,
    pub punctures: Vec<Sphere>,
    pub steel: Steel,
    pub spheres: Vec<Sphere>,
    pub lines: Vec<LineVertex>,
}

impl Scene {
    pub fn clear(&mut self) {
        self.tissue.clear();
        self.punctures.clear();
        self.steel.vertices.clear();
        self.steel.indices.clear();
        self.spheres.clear();
        self.lines.clear();
    }
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct TissueVertex {
    pub position: Vec3,
    pub strain: f32,
    pub normal: Vec3,
    /// A [`crate::sim::tissue::Surface`].
    pub surface: f32,
    /// In the undeformed tissue, which the patterns are fixed to: along the wound, across the surface, and depth.
    pub material: Vec3,
    pub back_mm: f32,
}

impl TissueVertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 3] =
        wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4];
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SteelVertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Its colour, and how readily it fades.
    pub finish: [u8; 4],
}

impl SteelVertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 3] =
        wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4];
}

#[derive(Default)]
pub struct Steel {
    pub vertices: Vec<SteelVertex>,
    pub indices: Vec<u32>,
}

#[derive(Clone, Copy)]
pub enum Finish {
    Marker,
    Braid,
    Monofilament,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Sphere {
    pub centre: Vec3,
    pub radius: f32,
    /// Along the strand that it is part of. A puncture has its surface's normal here.
    pub axis: Vec3,
    /// How many radii it is along the strand.
    pub along: f32,
    pub colour: [u8; 4],
    /// A [`Finish`].
    pub finish: f32,
    /// Where its tension is on the colour map, from 0 to 1.
    pub load: f32,
}

impl Sphere {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
        wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Unorm8x4, 3 => Float32x2];

    pub fn marker(centre: DVec3, radius: f32, colour: [u8; 4]) -> Self {
        Self { centre: centre.as_vec3(), radius, colour, finish: f32::from(Finish::Marker as u8), ..Self::default() }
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
