//! Draws the surgeon's view with wgpu. It reads the simulation and never writes it.

mod frame;
mod gpu;
mod inspect;
mod instruments;
mod loft;
mod maps;
mod passes;
mod patterns;
mod pipelines;
mod scene;
mod skin;
mod subdivision;
mod thread;

pub use gpu::{Backend, Gpu};

use crate::view::{Quality, Session};
use frame::Frame;
use instruments::Instruments;
use passes::Passes;
use scene::Scene;
use skin::Skin;

pub struct Renderer {
    gpu: Gpu,
    passes: Passes,
    skin: Skin,
    instruments: Instruments,
    scene: Scene,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        let (skin, instruments, scene) = Default::default();
        Self { passes: Passes::new(&gpu), gpu, skin, instruments, scene }
    }

    pub fn backend(&self) -> Backend {
        self.gpu.backend
    }

    pub fn is_lost(&self) -> bool {
        self.gpu.is_lost()
    }

    /// `pixel_ratio` is the screen's pixels to each of the camera's.
    pub fn draw(&mut self, session: &Session, quality: Quality, pixel_ratio: f64) {
        let (operation, scene) = (&session.operation, &mut self.scene);
        let pixels = quality.canvas_pixels(session.camera.size, pixel_ratio);
        let frame = Frame::of(session, pixels);
        scene.clear();
        self.skin.add_to(scene, operation, quality.subdivisions());
        self.instruments.add_to(&mut scene.steel, operation, session.ticks());
        thread::add_thread(&mut scene.spheres, &operation.world, &frame);
        thread::add_predicted_track(&mut scene.spheres, &session.predicted_track());
        if let Some(layers) = session.inspect() {
            inspect::add_to(scene, layers, operation);
        }
        self.gpu.resize(pixels, quality.samples());
        self.passes.draw(&self.gpu, scene, &self.skin, &frame, quality);
    }
}
