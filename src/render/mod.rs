//! Draws the surgeon's view with wgpu. It reads the simulation and never writes it.

mod gpu;
mod inspect;
mod instruments;
mod passes;
mod skin;
mod thread;
mod vertex;

pub use gpu::{Backend, Gpu};

use crate::view::Session;
use glam::UVec2;
use passes::{Passes, Scene};
use skin::Skin;

pub struct Renderer {
    gpu: Gpu,
    passes: Passes,
    skin: Skin,
    scene: Scene,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        Self { passes: Passes::new(&gpu), gpu, skin: Skin::default(), scene: Scene::default() }
    }

    pub fn backend(&self) -> Backend {
        self.gpu.backend
    }

    /// `pixels` is the canvas's size in device pixels.
    pub fn draw(&mut self, session: &Session, pixels: UVec2) {
        let (operation, scene) = (&session.operation, &mut self.scene);
        scene.clear();
        self.skin.add_to(&mut scene.tissue, operation);
        instruments::add_to(&mut scene.steel, operation);
        thread::add_thread(&mut scene.spheres, &operation.world);
        thread::add_predicted_track(&mut scene.spheres, &session.predicted_track());
        if let Some(layers) = session.inspect {
            inspect::add_to(scene, layers, operation);
        }
        self.gpu.resize(pixels);
        self.passes.draw(&self.gpu, scene, &session.camera);
    }
}
