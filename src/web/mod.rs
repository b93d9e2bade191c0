//! What the page's script calls. It is the page's own plumbing, and no part of the public interface.

use crate::lesson::ATTEMPT;
use crate::procedure::{Action, Choice};
use crate::render::{Backend, Gpu, Renderer};
use crate::view::{Desk, Governor, Look, Quality, Store};
use glam::DVec2;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
pub struct Simulator {
    desk: Desk,
    renderer: Renderer,
    pixel_ratio: f64,
    governor: Governor,
    chosen_quality: Option<Quality>,
}

impl Simulator {
    /// For anything that may change what is shown.
    fn desk(&mut self) -> &mut Desk {
        self.desk.session.stir();
        &mut self.desk
    }

    fn tier(&self) -> Quality {
        self.chosen_quality.unwrap_or(self.governor.quality)
    }
}

/// A sandboxed frame has none.
struct LocalStorage(Option<web_sys::Storage>);

impl Store for LocalStorage {
    fn get(&self, key: &str) -> Option<String> {
        self.0.as_ref()?.get_item(key).ok()?
    }

    fn set(&mut self, key: &str, text: &str) -> bool {
        self.0.as_ref().is_some_and(|storage| storage.set_item(key, text).is_ok())
    }
}

/// The lesson, opened before there is anything to draw it with.
#[wasm_bindgen]
pub struct Opening(Desk);

#[wasm_bindgen]
impl Opening {
    #[wasm_bindgen(constructor)]
    pub fn new(lesson: Option<String>, mode: Option<String>) -> Result<Opening, JsError> {
        console_error_panic_hook::set_once();
        let store = LocalStorage(web_sys::window().and_then(|window| window.local_storage().ok()?));
        Ok(Self(Desk::new(Box::new(store), lesson.as_deref(), mode.as_deref())?))
    }
}

fn from_js<T: DeserializeOwned>(value: &JsValue) -> Result<T, JsError> {
    let json = js_sys::JSON::stringify(value).map_err(|_| JsError::new("the value cannot be written as JSON"))?;
    Ok(serde_json::from_str(&String::from(json))?)
}

#[wasm_bindgen]
impl Simulator {
    /// `webgpu` forces one back end or the other. Left undefined, WebGPU is used where it works.
    pub async fn start(
        opening: Opening,
        canvas: HtmlCanvasElement,
        webgpu: Option<bool>,
    ) -> Result<Simulator, JsError> {
        let wanted = webgpu.map(|webgpu| if webgpu { Backend::WebGpu } else { Backend::WebGl2 });
        let gpu = Gpu::new(canvas, wanted).await.map_err(|cause| JsError::new(&cause))?;
        Ok(Self {
            desk: opening.0,
            renderer: Renderer::new(gpu),
            pixel_ratio: 1.0,
            governor: Governor::default(),
            chosen_quality: None,
        })
    }

    pub fn backend(&self) -> String {
        if self.renderer.backend() == Backend::WebGpu { "webgpu" } else { "webgl2" }.to_owned()
    }

    /// Sizes are in the page's pixels, and `pixel_ratio` is how many of the screen's there are to each.
    pub fn resize(&mut self, width: f64, height: f64, pixel_ratio: f64, section_width: f64, section_height: f64) {
        self.desk().session.resize(DVec2::new(width, height), DVec2::new(section_width, section_height));
        self.pixel_ratio = pixel_ratio;
    }

    /// Lets time pass. If there is anything new, draws the canvas and returns the rest of the page's state as JSON.
    pub fn frame(&mut self, seconds: f64) -> Result<Option<String>, JsError> {
        if !self.desk.advance(seconds) {
            return Ok(None);
        }
        self.renderer.draw(&self.desk.session, self.tier(), self.pixel_ratio);
        Ok(Some(serde_json::to_string(&self.desk.status())?))
    }

    /// Reports how long a drawn frame took, in all and in the page's script.
    pub fn measure(&mut self, frame_s: f64, script_s: f64) {
        if self.chosen_quality.is_none() {
            self.governor.measure(frame_s, script_s);
        }
    }

    pub fn quality(&self) -> String {
        format!("{:?}", self.tier()).to_lowercase()
    }

    /// A quality of null follows the frames' cost.
    pub fn set_look(&mut self, look: &JsValue, quality: &JsValue) -> Result<(), JsError> {
        (self.desk().session.look, self.chosen_quality) = (from_js::<Look>(look)?, from_js(quality)?);
        Ok(())
    }

    pub fn pointer(&mut self, event: &JsValue) -> Result<(), JsError> {
        self.desk().session.pointer(from_js(event)?);
        Ok(())
    }

    pub fn control(&mut self, control: &JsValue, value: f64) -> Result<(), JsError> {
        self.desk().session.control(from_js(control)?, value);
        Ok(())
    }

    pub fn move_view(&mut self, zoom: f64, orbit_px: f64) {
        self.desk().session.camera.zoom(zoom);
        self.desk().session.orbit(DVec2::X * orbit_px);
    }

    pub fn choose(&mut self, lesson: &str, mode: &str) -> Result<(), JsError> {
        Ok(self.desk().choose(lesson, Choice::parse(mode)?)?)
    }

    pub fn restart(&mut self) -> Result<(), JsError> {
        Ok(self.desk().restart()?)
    }

    /// Starts the sandbox again on the wound that the student typed.
    pub fn excise(&mut self, form: &JsValue) -> Result<(), JsError> {
        Ok(self.desk().excise(&from_js(form)?)?)
    }

    pub fn practise(&mut self, technique: &str) -> Result<(), JsError> {
        Ok(self.desk().practise(Choice::parse(technique)?)?)
    }

    /// Opens a fresh suture of this material, size and needle.
    pub fn open_packet(&mut self, packet: &JsValue) -> Result<(), JsError> {
        self.desk().session.act(Action::FreshSuture(from_js(packet)?));
        Ok(())
    }

    /// The course and the open lesson, as JSON.
    pub fn overview(&self) -> String {
        self.desk.overview().to_string()
    }

    /// As JSON. Undefined while the work is still being simulated, as the attempt is too.
    pub fn debrief(&mut self) -> Result<Option<String>, JsError> {
        Ok(self.desk().debrief().map(|debrief| serde_json::to_string(&debrief)).transpose()?)
    }

    pub fn attempt(&self) -> Option<String> {
        self.desk.attempt().map(|attempt| attempt.to_json())
    }

    /// Refuses a file by its size, before it is read.
    pub fn check_size(&self, bytes: f64) -> Result<(), JsError> {
        Ok(ATTEMPT.check_size(bytes as usize)?)
    }

    pub fn open_file(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        Ok(self.desk().open_file(bytes)?)
    }

    pub fn close_file(&mut self) {
        self.desk().close_file();
    }

    pub fn save(&mut self) {
        self.desk().save();
    }
}
