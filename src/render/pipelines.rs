//! The shaders, compiled for one tier of quality.

use super::gpu::{DEPTH_FORMAT, Gpu};
use super::maps::HEIGHT_FORMAT;
use super::scene::{LineVertex, Sphere, SteelVertex, TissueVertex};
use crate::view::Quality;
use wgpu::PrimitiveTopology::{LineList, TriangleList, TriangleStrip};
use wgpu::VertexStepMode::{Instance, Vertex};

const SHADERS: &str = concat!(
    include_str!("common.wgsl"),
    include_str!("lighting.wgsl"),
    include_str!("tissue.wgsl"),
    include_str!("steel.wgsl"),
    include_str!("spheres.wgsl"),
    include_str!("lines.wgsl")
);

pub struct Pipelines {
    pub quality: Quality,
    pub height: wgpu::RenderPipeline,
    /// For tissue, steel and spheres.
    pub shadows: Option<[wgpu::RenderPipeline; 3]>,
    pub tissue: wgpu::RenderPipeline,
    pub punctures: wgpu::RenderPipeline,
    pub spheres: wgpu::RenderPipeline,
    pub steel: wgpu::RenderPipeline,
    pub lines: wgpu::RenderPipeline,
}

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Height,
    Shadow,
    Opaque,
    Blended,
    /// Blended, and hides nothing.
    Overlay,
}

type Shape<'a> = (wgpu::VertexBufferLayout<'a>, wgpu::PrimitiveTopology);

fn input<T>(step_mode: wgpu::VertexStepMode, attributes: &[wgpu::VertexAttribute]) -> wgpu::VertexBufferLayout<'_> {
    wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes }
}

impl Target {
    fn colour(self, canvas: wgpu::TextureFormat) -> wgpu::ColorTargetState {
        let one = wgpu::BlendFactor::One;
        let highest = wgpu::BlendComponent { src_factor: one, dst_factor: one, operation: wgpu::BlendOperation::Max };
        let (format, blend) = match self {
            Self::Height => (HEIGHT_FORMAT, Some(wgpu::BlendState { color: highest, alpha: highest })),
            Self::Shadow | Self::Opaque => (canvas, None),
            Self::Blended | Self::Overlay => (canvas, Some(wgpu::BlendState::ALPHA_BLENDING)),
        };
        wgpu::ColorTargetState { blend, ..format.into() }
    }

    fn depth(self) -> Option<wgpu::DepthStencilState> {
        (self != Self::Height).then(|| wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(self != Self::Overlay),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: wgpu::DepthBiasState {
                slope_scale: if self == Self::Shadow { 2.5 } else { 0.0 },
                ..Default::default()
            },
        })
    }
}

impl Pipelines {
    /// `groups` are the layouts of the frame and of the maps.
    pub fn new(gpu: &Gpu, groups: [&wgpu::BindGroupLayout; 2], quality: Quality) -> Self {
        let device = &gpu.device;
        let source = format!("const SHADOW_TAPS = {};\n{SHADERS}", quality.shadow_taps());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        // `name` begins the names of its entry points.
        let pipeline = |name: &str, (input, topology): &Shape, target: Target| {
            let makes_a_map = matches!(target, Target::Height | Target::Shadow);
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &groups.map(Some)[..if makes_a_map { 1 } else { 2 }],
                ..Default::default()
            });
            let (fragment, targets) = (format!("{name}_fragment"), [Some(target.colour(gpu.config.format))]);
            let cull_mode = (*topology == TriangleList).then_some(wgpu::Face::Back);
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(name),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(&format!("{name}_vertex")),
                    compilation_options: Default::default(),
                    buffers: &[Some(input.clone())],
                },
                primitive: wgpu::PrimitiveState { topology: *topology, cull_mode, ..Default::default() },
                depth_stencil: target.depth(),
                multisample: wgpu::MultisampleState {
                    count: if makes_a_map { 1 } else { quality.samples() },
                    ..Default::default()
                },
                fragment: (target != Target::Shadow).then(|| wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(&fragment),
                    compilation_options: Default::default(),
                    targets: &targets,
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        let tissue = (input::<TissueVertex>(Vertex, &TissueVertex::ATTRIBUTES), TriangleList);
        let steel = (input::<SteelVertex>(Vertex, &SteelVertex::ATTRIBUTES), TriangleList);
        let spheres = (input::<Sphere>(Instance, &Sphere::ATTRIBUTES), TriangleStrip);
        let lines = (input::<LineVertex>(Vertex, &LineVertex::ATTRIBUTES), LineList);
        let casters = [("shadow", &tissue), ("shadow", &steel), ("sphere_shadow", &spheres)];
        Self {
            quality,
            height: pipeline("height", &tissue, Target::Height),
            shadows: (quality.shadow_taps() > 0)
                .then(|| casters.map(|(name, shape)| pipeline(name, shape, Target::Shadow))),
            tissue: pipeline("tissue", &tissue, Target::Opaque),
            punctures: pipeline("puncture", &spheres, Target::Overlay),
            spheres: pipeline("sphere", &spheres, Target::Blended),
            steel: pipeline("steel", &steel, Target::Blended),
            lines: pipeline("line", &lines, Target::Overlay),
        }
    }
}
