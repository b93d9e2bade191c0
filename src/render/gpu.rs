//! The device and the canvas's surface, on WebGPU or else WebGL2.

use glam::{UVec2, UVec3};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use web_sys::HtmlCanvasElement;

/// Both back ends get a plain surface, and the shader encodes sRGB itself. Their defaults differ, and would give two
/// different pictures.
pub const COLOUR_FORMATS: [wgpu::TextureFormat; 2] = [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Bgra8Unorm];
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth24Plus;

#[derive(Clone, Copy)]
pub enum Backend {
    WebGpu,
    WebGl2,
}

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub surface: wgpu::Surface<'static>,
    pub config: wgpu::SurfaceConfiguration,
    pub targets: Option<Targets>,
    lost: Arc<AtomicBool>,
    error: Arc<OnceLock<String>>,
}

pub struct Targets {
    pub multisampled: Option<wgpu::TextureView>,
    pub depth: wgpu::TextureView,
}

/// Left to the browser's collector, a window's worth would pile up for each frame of a resize.
impl Drop for Targets {
    fn drop(&mut self) {
        self.multisampled.iter().chain([&self.depth]).for_each(|view| view.texture().destroy());
    }
}

/// A plain texture to draw to. The size's z is its count of layers.
pub fn describe(size: UVec3, format: wgpu::TextureFormat) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

impl Gpu {
    /// A canvas that has been tried with one back end refuses the other.
    pub async fn new(canvas: HtmlCanvasElement, backend: Backend) -> Result<Self, String> {
        let backends = match backend {
            Backend::WebGl2 => wgpu::Backends::GL,
            Backend::WebGpu if wgpu::util::is_browser_webgpu_supported().await => wgpu::Backends::BROWSER_WEBGPU,
            Backend::WebGpu => return Err("WebGPU was asked for, and there is no adapter for it".to_owned()),
        };
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let surface =
            instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas)).map_err(|cause| cause.to_string())?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(|cause| cause.to_string())?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(|cause| cause.to_string())?;

        let mut config = surface.get_default_config(&adapter, 1, 1).ok_or("the adapter cannot draw to a canvas")?;
        let formats = surface.get_capabilities(&adapter).formats;
        config.format = formats
            .into_iter()
            .find(|format| COLOUR_FORMATS.contains(format))
            .ok_or("the canvas has no 8-bit format")?;
        let lost = Arc::new(AtomicBool::new(false));
        let flag = lost.clone();
        device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::Relaxed));
        let error = Arc::new(OnceLock::new());
        let first = error.clone();
        device.on_uncaptured_error(Arc::new(move |cause: wgpu::Error| _ = first.set(cause.to_string())));
        Ok(Self { device, queue, surface, config, targets: None, lost, error })
    }

    pub fn error(&self) -> Option<String> {
        self.error.get().cloned()
    }

    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }

    pub fn resize(&mut self, pixels: UVec2, sample_count: u32) {
        let pixels = pixels.min(UVec2::splat(self.device.limits().max_texture_dimension_2d));
        let fits = |targets: &Targets| targets.multisampled.is_some() == (sample_count > 1);
        if self.targets.as_ref().is_some_and(fits) && pixels == UVec2::new(self.config.width, self.config.height) {
            return;
        }
        (self.config.width, self.config.height) = pixels.into();
        self.surface.configure(&self.device, &self.config);
        let target = |format| {
            let descriptor = wgpu::TextureDescriptor { sample_count, ..describe(pixels.extend(1), format) };
            self.device.create_texture(&descriptor).create_view(&Default::default())
        };
        let multisampled = (sample_count > 1).then(|| target(self.config.format));
        self.targets = Some(Targets { multisampled, depth: target(DEPTH_FORMAT) });
    }
}
