//! Draws the surgeon's view with wgpu. It reads the simulation and never writes it.

mod frame;
mod gpu;
mod hooks;
mod inspect;
mod instruments;
mod loft;
mod maps;
mod marking;
mod passes;
mod patterns;
mod pipelines;
mod scene;
mod skin;
mod subdivision;
mod thread;

pub use gpu::{Backend, Gpu};

use crate::view::{Aids, Camera, Quality, Session};
use frame::Frame;
use glam::UVec2;
use instruments::Instruments;
use passes::Passes;
use scene::Scene;
use skin::Skin;

/// What there is to draw. Preparing it needs no GPU.
#[derive(Default)]
pub struct Picture {
    skin: Skin,
    instruments: Instruments,
    scene: Scene,
}

impl Picture {
    pub fn prepare(&mut self, session: &Session, quality: Quality, pixels: UVec2) -> Frame {
        let (operation, scene, frame) = (&session.operation, &mut self.scene, Frame::of(session, pixels));
        scene.clear();
        self.skin.add_to(scene, operation, quality.subdivisions());
        self.instruments.add_to(&mut scene.steel, operation, session.pace.ticks);
        thread::add_thread(&mut scene.spheres, &operation.world, &frame, session.has_two_colours());
        thread::add_predicted_track(&mut scene.spheres, &Aids(session).predicted_track());
        marking::add_to(&mut scene.spheres, session);
        if let Some(layers) = session.inspect() {
            inspect::add_to(scene, layers, operation);
        }
        frame
    }
}

pub struct Renderer {
    gpu: Gpu,
    passes: Passes,
    picture: Picture,
    /// How that was last drawn.
    drawn: Option<(Frame, Quality, UVec2)>,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        Self { passes: Passes::new(&gpu), gpu, picture: Picture::default(), drawn: None }
    }

    pub fn error(&self) -> Option<String> {
        self.gpu.error()
    }

    pub fn is_lost(&self) -> bool {
        self.gpu.is_lost()
    }

    /// `pixel_ratio` is the screen's pixels to each of the camera's.
    pub fn draw(&mut self, session: &Session, quality: Quality, pixel_ratio: f64) {
        let pixels = quality.canvas_pixels(session.panes.camera.size, pixel_ratio);
        let frame = self.picture.prepare(session, quality, pixels);
        self.gpu.resize(pixels, quality.samples());
        self.passes.load(&self.gpu, &self.picture.scene, &self.picture.skin);
        self.passes.draw(&self.gpu, &frame, quality);
        self.drawn = Some((frame, quality, pixels));
    }

    /// Draws the same again if the camera has moved. It reads nothing of the work, which may be in mid-step.
    pub fn follow(&mut self, camera: &Camera) {
        let Some((frame, quality, pixels)) = &mut self.drawn else { return };
        if std::mem::replace(frame, frame.seen_by(camera, *pixels)) != *frame {
            self.passes.draw(&self.gpu, frame, *quality);
        }
    }
}
