//! The textures that the picture is shaded from: patterns, the lamp's shadows, and the tissue's height.

use super::gpu::{DEPTH_FORMAT, Gpu};
use super::patterns::{PATTERNS, SIZE, levels};
use glam::UVec3;

pub const HEIGHT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;
const HEIGHT_SIZE: u32 = 256;
const SHADOW_SIZE: u32 = 1024;

pub struct Maps {
    pub layout: wgpu::BindGroupLayout,
    /// With the quickest filtering, then with the best.
    pub bindings: [wgpu::BindGroup; 2],
    pub height: wgpu::TextureView,
    pub shadow: wgpu::TextureView,
}

fn patterns(gpu: &Gpu) -> wgpu::TextureView {
    use wgpu::util::DeviceExt;
    let texels = PATTERNS.into_iter().flat_map(levels).flatten();
    let bytes = Vec::from_iter(texels.flat_map(|texel| (texel * 255.0 + 0.5).to_array().map(|value| value as u8)));
    let descriptor = wgpu::TextureDescriptor {
        mip_level_count: SIZE.ilog2() + 1,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        ..super::gpu::describe(
            UVec3::new(SIZE as u32, SIZE as u32, PATTERNS.len() as u32),
            wgpu::TextureFormat::Rgba8Unorm,
        )
    };
    let order = wgpu::util::TextureDataOrder::LayerMajor;
    gpu.device.create_texture_with_data(&gpu.queue, &descriptor, order, &bytes).create_view(&Default::default())
}

fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    use wgpu::{BindingType, SamplerBindingType, TextureSampleType, TextureViewDimension};
    let texture =
        |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
    let colour = TextureSampleType::Float { filterable: true };
    let types = [
        texture(colour, TextureViewDimension::D2Array),
        BindingType::Sampler(SamplerBindingType::Filtering),
        texture(colour, TextureViewDimension::D2),
        BindingType::Sampler(SamplerBindingType::Filtering),
        texture(TextureSampleType::Depth, TextureViewDimension::D2),
        BindingType::Sampler(SamplerBindingType::Comparison),
    ];
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries =
        (0..).zip(types).map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None });
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &Vec::from_iter(entries) })
}

impl Maps {
    pub fn new(gpu: &Gpu) -> Self {
        use wgpu::BindingResource::{Sampler, TextureView};
        let (device, layout, patterns) = (&gpu.device, layout(&gpu.device), patterns(gpu));
        let [height, shadow] = [(HEIGHT_SIZE, HEIGHT_FORMAT), (SHADOW_SIZE, DEPTH_FORMAT)].map(|(size, format)| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
            let descriptor =
                wgpu::TextureDescriptor { usage, ..super::gpu::describe(UVec3::new(size, size, 1), format) };
            device.create_texture(&descriptor).create_view(&Default::default())
        });
        let (linear, repeat) = (wgpu::FilterMode::Linear, wgpu::AddressMode::Repeat);
        let plain = wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        let comparing = wgpu::SamplerDescriptor { compare: Some(wgpu::CompareFunction::LessEqual), ..plain.clone() };
        let quick = wgpu::SamplerDescriptor { address_mode_u: repeat, address_mode_v: repeat, ..plain.clone() };
        let best = wgpu::SamplerDescriptor {
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            anisotropy_clamp: 8,
            ..quick.clone()
        };
        let [plain, comparing, quick, best] = [plain, comparing, quick, best].map(|each| device.create_sampler(&each));
        let bindings = [quick, best].map(|tiling| {
            let resources = [
                TextureView(&patterns),
                Sampler(&tiling),
                TextureView(&height),
                Sampler(&plain),
                TextureView(&shadow),
                Sampler(&comparing),
            ];
            let entries = (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
            let entries = Vec::from_iter(entries);
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries })
        });
        Self { layout, bindings, height, shadow }
    }
}
