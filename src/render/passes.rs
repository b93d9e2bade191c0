//! The pipelines, and the one render pass that runs them.

use super::gpu::{DEPTH_FORMAT, Gpu, SAMPLES};
use super::vertex::{LineVertex, Solid, SolidVertex, Sphere};
use crate::view::Camera;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};

const SHADER: &str = concat!(
    include_str!("common.wgsl"),
    include_str!("solids.wgsl"),
    include_str!("spheres.wgsl"),
    include_str!("lines.wgsl")
);
const BACKDROP: wgpu::Color = wgpu::Color { r: 0.09, g: 0.2, b: 0.24, a: 1.0 };

/// One frame's geometry.
#[derive(Default)]
pub struct Scene {
    pub tissue: Solid,
    pub steel: Solid,
    pub spheres: Vec<Sphere>,
    pub lines: Vec<LineVertex>,
    /// Whether the tissue is drawn as a backdrop that hides nothing.
    pub see_through: bool,
}

impl Scene {
    pub fn clear(&mut self) {
        for solid in [&mut self.tissue, &mut self.steel] {
            solid.vertices.clear();
            solid.indices.clear();
        }
        self.spheres.clear();
        self.lines.clear();
        self.see_through = false;
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Frame {
    view_projection: Mat4,
    eye: Vec3,
    pixel_at_1_mm: f32,
    /// x is 1 when the tissue is see-through.
    options: [f32; 4],
}

pub struct Passes {
    frame: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    tissue: wgpu::RenderPipeline,
    steel: wgpu::RenderPipeline,
    spheres: wgpu::RenderPipeline,
    lines: wgpu::RenderPipeline,
    /// Tissue's vertices and indices, steel's, spheres, lines.
    buffers: [Option<wgpu::Buffer>; 6],
}

impl Passes {
    pub fn new(gpu: &Gpu) -> Self {
        let device = &gpu.device;
        let frame = buffer(device, size_of::<Frame>(), wgpu::BufferUsages::UNIFORM);
        let ty = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let entry =
            wgpu::BindGroupLayoutEntry { binding: 0, visibility: wgpu::ShaderStages::VERTEX_FRAGMENT, ty, count: None };
        let layout =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &[entry] });
        let entries = [wgpu::BindGroupEntry { binding: 0, resource: frame.as_entire_binding() }];
        let bindings =
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(SHADER.into()),
        });

        let pipeline = |[vertex, fragment]: [&str; 2], input: wgpu::VertexBufferLayout, topology| {
            let lines = topology == wgpu::PrimitiveTopology::LineList;
            let target = wgpu::ColorTargetState {
                blend: lines.then_some(wgpu::BlendState::ALPHA_BLENDING),
                ..gpu.config.format.into()
            };
            let cull_mode = (topology == wgpu::PrimitiveTopology::TriangleList).then_some(wgpu::Face::Back);
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers: &[Some(input)],
                },
                primitive: wgpu::PrimitiveState { topology, cull_mode, ..Default::default() },
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(!lines),
                    depth_compare: Some(wgpu::CompareFunction::Less),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState {
                    count: SAMPLES,
                    alpha_to_coverage_enabled: fragment == "sphere_fragment",
                    ..Default::default()
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(target)],
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        use wgpu::PrimitiveTopology::{LineList, TriangleList, TriangleStrip};
        use wgpu::VertexStepMode::{Instance, Vertex};
        let solid = input::<SolidVertex>(Vertex, &SolidVertex::ATTRIBUTES);
        Self {
            tissue: pipeline(["tissue_vertex", "tissue_fragment"], solid.clone(), TriangleList),
            steel: pipeline(["solid_vertex", "steel_fragment"], solid, TriangleList),
            spheres: pipeline(
                ["sphere_vertex", "sphere_fragment"],
                input::<Sphere>(Instance, &Sphere::ATTRIBUTES),
                TriangleStrip,
            ),
            lines: pipeline(
                ["line_vertex", "line_fragment"],
                input::<LineVertex>(Vertex, &LineVertex::ATTRIBUTES),
                LineList,
            ),
            frame,
            bindings,
            buffers: Default::default(),
        }
    }

    fn upload<T: Pod>(&mut self, gpu: &Gpu, slot: usize, usage: wgpu::BufferUsages, data: &[T]) -> wgpu::Buffer {
        let bytes: &[u8] = bytemuck::cast_slice(data);
        let roomy = self.buffers[slot].take().filter(|buffer| buffer.size() >= bytes.len() as u64);
        let buffer = roomy.unwrap_or_else(|| buffer(&gpu.device, bytes.len().max(4).next_power_of_two(), usage));
        gpu.queue.write_buffer(&buffer, 0, bytes);
        self.buffers[slot].insert(buffer).clone()
    }

    pub fn draw(&mut self, gpu: &Gpu, scene: &Scene, camera: &Camera) {
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
        let (Success(canvas) | Suboptimal(canvas), Some([colour, depth])) =
            (gpu.surface.get_current_texture(), &gpu.targets)
        else {
            return;
        };
        let frame = Frame {
            view_projection: camera.view_projection().as_mat4(),
            eye: camera.eye().as_vec3(),
            pixel_at_1_mm: camera.pixel_at_1_mm() as f32,
            options: [f32::from(scene.see_through), 0.0, 0.0, 0.0],
        };
        gpu.queue.write_buffer(&self.frame, 0, bytemuck::bytes_of(&frame));

        let (mut encoder, resolved) =
            (gpu.device.create_command_encoder(&Default::default()), canvas.texture.create_view(&Default::default()));
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(BACKDROP), store: wgpu::StoreOp::Discard };
        let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: colour,
                depth_slice: None,
                resolve_target: Some(&resolved),
                ops,
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops,
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.bindings, &[]);
        let (vertices, indices) = (wgpu::BufferUsages::VERTEX, wgpu::BufferUsages::INDEX);
        for (slot, solid, pipeline) in [(0, &scene.tissue, self.tissue.clone()), (2, &scene.steel, self.steel.clone())]
        {
            pass.set_pipeline(&pipeline);
            pass.set_vertex_buffer(0, self.upload(gpu, slot, vertices, &solid.vertices).slice(..));
            pass.set_index_buffer(
                self.upload(gpu, slot + 1, indices, &solid.indices).slice(..),
                wgpu::IndexFormat::Uint32,
            );
            pass.draw_indexed(0..solid.indices.len() as u32, 0, 0..1);
        }
        pass.set_pipeline(&self.spheres);
        pass.set_vertex_buffer(0, self.upload(gpu, 4, vertices, &scene.spheres).slice(..));
        pass.draw(0..4, 0..scene.spheres.len() as u32);
        if !scene.lines.is_empty() {
            pass.set_pipeline(&self.lines);
            pass.set_vertex_buffer(0, self.upload(gpu, 5, vertices, &scene.lines).slice(..));
            pass.draw(0..scene.lines.len() as u32, 0..1);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        gpu.queue.present(canvas);
    }
}

fn buffer(device: &wgpu::Device, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size: size as u64, usage, mapped_at_creation: false })
}

fn input<T>(step_mode: wgpu::VertexStepMode, attributes: &[wgpu::VertexAttribute]) -> wgpu::VertexBufferLayout<'_> {
    wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes }
}
