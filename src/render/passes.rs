//! A frame's three passes: the tissue's height, the lamp's shadows, and the picture.

use super::frame::Frame;
use super::gpu::Gpu;
use super::maps::Maps;
use super::pipelines::Pipelines;
use super::scene::Scene;
use super::skin::Skin;
use crate::view::Quality;
use bytemuck::Pod;
use wgpu::{BufferUsages, RenderPass, RenderPipeline, StoreOp, TextureView};

const BACKDROP: wgpu::Color = wgpu::Color { r: 0.09, g: 0.2, b: 0.24, a: 1.0 };

/// A buffer that grows to fit what is written to it.
#[derive(Default)]
struct List {
    buffer: Option<wgpu::Buffer>,
    len: u32,
}

fn buffer(device: &wgpu::Device, size: usize, usage: BufferUsages) -> wgpu::Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size: size as u64, usage, mapped_at_creation: false })
}

impl List {
    fn write<T: Pod>(&mut self, gpu: &Gpu, usage: BufferUsages, items: &[T]) {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        self.len = items.len() as u32;
        self.buffer.take_if(|buffer| buffer.size() < bytes.len() as u64);
        if !bytes.is_empty() {
            let room = || buffer(&gpu.device, bytes.len().next_power_of_two(), usage);
            gpu.queue.write_buffer(self.buffer.get_or_insert_with(room), 0, bytes);
        }
    }

    /// Returns whether there is anything to draw.
    fn bind(&self, pass: &mut RenderPass, pipeline: &RenderPipeline) -> bool {
        let Some(buffer) = self.buffer.as_ref().filter(|_| self.len > 0) else { return false };
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, buffer.slice(..));
        true
    }

    fn draw_triangles(&self, pass: &mut RenderPass, pipeline: &RenderPipeline, indices: &Self) {
        if let (true, Some(buffer)) = (self.bind(pass, pipeline), &indices.buffer) {
            pass.set_index_buffer(buffer.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..indices.len, 0, 0..1);
        }
    }

    fn draw_squares(&self, pass: &mut RenderPass, pipeline: &RenderPipeline) {
        if self.bind(pass, pipeline) {
            pass.draw(0..4, 0..self.len);
        }
    }
}

#[derive(Default)]
struct Lists {
    tissue: List,
    coarse: List,
    smooth: List,
    skin_revision: u32,
    punctures: List,
    steel: List,
    steel_indices: List,
    spheres: List,
    lines: List,
}

impl Lists {
    fn write(&mut self, gpu: &Gpu, scene: &Scene, skin: &Skin) {
        if std::mem::replace(&mut self.skin_revision, skin.revision) != skin.revision {
            self.coarse.write(gpu, BufferUsages::INDEX, &skin.coarse);
            self.smooth.write(gpu, BufferUsages::INDEX, skin.smooth());
        }
        self.tissue.write(gpu, BufferUsages::VERTEX, &scene.tissue);
        self.punctures.write(gpu, BufferUsages::VERTEX, &scene.punctures);
        self.steel.write(gpu, BufferUsages::VERTEX, &scene.steel.vertices);
        self.steel_indices.write(gpu, BufferUsages::INDEX, &scene.steel.indices);
        self.spheres.write(gpu, BufferUsages::VERTEX, &scene.spheres);
        self.lines.write(gpu, BufferUsages::VERTEX, &scene.lines);
    }
}

pub struct Passes {
    frame: wgpu::Buffer,
    layout: wgpu::BindGroupLayout,
    bindings: wgpu::BindGroup,
    maps: Maps,
    pipelines: Option<Pipelines>,
    lists: Lists,
}

fn colour<'a>(
    view: &'a TextureView,
    resolve_target: Option<&'a TextureView>,
    clear: wgpu::Color,
) -> Option<wgpu::RenderPassColorAttachment<'a>> {
    let store = if resolve_target.is_some() { StoreOp::Discard } else { StoreOp::Store };
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store };
    Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })
}

fn depth(view: &TextureView, store: StoreOp) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store });
    Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None })
}

impl Passes {
    pub fn new(gpu: &Gpu) -> Self {
        let device = &gpu.device;
        let frame = buffer(device, size_of::<Frame>(), BufferUsages::UNIFORM);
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
        Self { frame, layout, bindings, maps: Maps::new(gpu), pipelines: None, lists: Lists::default() }
    }

    /// Gives it what to draw from now on.
    pub fn load(&mut self, gpu: &Gpu, scene: &Scene, skin: &Skin) {
        self.lists.write(gpu, scene, skin);
    }

    pub fn draw(&mut self, gpu: &Gpu, frame: &Frame, quality: Quality) {
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
        let (Success(canvas) | Suboptimal(canvas), Some(targets)) = (gpu.surface.get_current_texture(), &gpu.targets)
        else {
            return;
        };
        gpu.queue.write_buffer(&self.frame, 0, bytemuck::bytes_of(frame));
        self.pipelines.take_if(|pipelines| pipelines.quality != quality);
        let (lists, maps, groups) = (&self.lists, &self.maps, [&self.layout, &self.maps.layout]);
        let pipelines = self.pipelines.get_or_insert_with(|| Pipelines::new(gpu, groups, quality));

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut run = |color_attachments: &[_], depth_stencil_attachment, draw: &dyn Fn(&mut RenderPass)| {
            let descriptor =
                wgpu::RenderPassDescriptor { color_attachments, depth_stencil_attachment, ..Default::default() };
            let mut pass = encoder.begin_render_pass(&descriptor);
            pass.set_bind_group(0, &self.bindings, &[]);
            draw(&mut pass);
        };
        let picture = canvas.texture.create_view(&Default::default());
        run(&[colour(&maps.height, None, wgpu::Color::BLACK)], None, &|pass| {
            lists.tissue.draw_triangles(pass, &pipelines.height, &lists.coarse);
        });
        if let Some([tissue, steel, spheres]) = &pipelines.shadows {
            run(&[], depth(&maps.shadow, StoreOp::Store), &|pass| {
                lists.tissue.draw_triangles(pass, tissue, &lists.smooth);
                lists.steel.draw_triangles(pass, steel, &lists.steel_indices);
                lists.spheres.draw_squares(pass, spheres);
            });
        }
        let (view, resolved) = targets.multisampled.as_ref().map_or((&picture, None), |view| (view, Some(&picture)));
        run(&[colour(view, resolved, BACKDROP)], depth(&targets.depth, StoreOp::Discard), &|pass| {
            pass.set_bind_group(1, &maps.bindings[usize::from(quality > Quality::Low)], &[]);
            lists.tissue.draw_triangles(pass, &pipelines.tissue, &lists.smooth);
            lists.punctures.draw_squares(pass, &pipelines.punctures);
            lists.spheres.draw_squares(pass, &pipelines.spheres);
            lists.steel.draw_triangles(pass, &pipelines.steel, &lists.steel_indices);
            if lists.lines.bind(pass, &pipelines.lines) {
                pass.draw(0..lists.lines.len, 0..1);
            }
        });
        gpu.queue.submit([encoder.finish()]);
        gpu.queue.present(canvas);
    }
}
