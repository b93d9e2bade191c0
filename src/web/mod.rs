//! What the page's script calls. It is the page's own plumbing, and no part of the public interface.

use crate::procedure::{Action, Range, Settings};
use crate::render::{Backend, Gpu, Renderer};
use crate::view::Session;
use glam::{DVec2, UVec2};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
pub struct Simulator {
    session: Session,
    renderer: Renderer,
    pixels: UVec2,
}

fn from_js<T: DeserializeOwned>(value: &JsValue) -> Result<T, JsError> {
    let json = js_sys::JSON::stringify(value).map_err(|_| JsError::new("the value cannot be written as JSON"))?;
    Ok(serde_json::from_str(&String::from(json))?)
}

#[wasm_bindgen]
impl Simulator {
    /// `webgpu` forces one back end or the other. Left undefined, WebGPU is used where it works.
    pub async fn start(canvas: HtmlCanvasElement, webgpu: Option<bool>) -> Result<Simulator, JsError> {
        console_error_panic_hook::set_once();
        let wanted = webgpu.map(|webgpu| if webgpu { Backend::WebGpu } else { Backend::WebGl2 });
        let gpu = Gpu::new(canvas, wanted).await.map_err(|cause| JsError::new(&cause))?;
        Ok(Self { session: Session::new(Settings::default())?, renderer: Renderer::new(gpu), pixels: UVec2::ONE })
    }

    pub fn backend(&self) -> String {
        if self.renderer.backend() == Backend::WebGpu { "webgpu" } else { "webgl2" }.to_owned()
    }

    /// Sizes are in CSS pixels.
    pub fn resize(&mut self, width: f64, height: f64, pixel_ratio: f64, section_width: f64, section_height: f64) {
        let field = DVec2::new(width, height);
        self.session.resize(field, DVec2::new(section_width, section_height));
        self.pixels = (field * pixel_ratio).round().as_uvec2();
    }

    /// Lets time pass. If that took a step, draws the canvas and returns the rest of the page's state as JSON.
    pub fn frame(&mut self, seconds: f64) -> Result<Option<String>, JsError> {
        if !self.session.advance(seconds) {
            return Ok(None);
        }
        self.renderer.draw(&self.session, self.pixels);
        Ok(Some(serde_json::to_string(&self.session.status())?))
    }

    pub fn pointer(&mut self, event: &JsValue) -> Result<(), JsError> {
        self.session.pointer(from_js(event)?);
        Ok(())
    }

    pub fn control(&mut self, control: &JsValue, value: f64) -> Result<(), JsError> {
        self.session.control(from_js(control)?, value);
        Ok(())
    }

    pub fn zoom(&mut self, factor: f64) {
        self.session.camera.zoom(factor);
    }

    /// Null turns the Inspect view off.
    pub fn inspect(&mut self, layers: &JsValue) -> Result<(), JsError> {
        self.session.inspect = from_js(layers)?;
        Ok(())
    }

    /// Starts again on the same wound.
    pub fn reset(&mut self) -> Result<(), JsError> {
        Ok(self.session.restart(self.session.operation.settings)?)
    }

    /// Starts again on a wound of the size that the student typed.
    pub fn excise(&mut self, length_mm: &str, width_mm: &str) -> Result<(), JsError> {
        let typed = |name, range, text| Range { name, ..range }.parse(text);
        let (wound_length_mm, wound_width_mm) = (
            typed("The length", Settings::WOUND_LENGTH, length_mm)?,
            typed("The width", Settings::WOUND_WIDTH, width_mm)?,
        );
        Ok(self.session.restart(Settings { wound_length_mm, wound_width_mm, ..self.session.operation.settings })?)
    }

    /// Opens a fresh suture of this material, size and needle.
    pub fn open_packet(&mut self, packet: &JsValue) -> Result<(), JsError> {
        self.session.act(Action::FreshSuture(from_js(packet)?));
        Ok(())
    }

    /// The actions so far and the state that they led to, as JSON, for checking a replay against.
    pub fn recording(&self) -> String {
        let operation = &self.session.operation;
        serde_json::json!({ "recording": operation.recording(), "state_hash": format!("{:016x}", operation.state_hash()) }).to_string()
    }
}
