//! What the page's script calls. It is the page's own plumbing, and no part of the public interface.

mod checkpoints;
mod files;
mod gradebook;
mod graphics;
mod storage;

use crate::error::SettingError;
use crate::procedure::{Action, Choice};
use crate::render::Renderer;
use crate::view::{App, Governor, Input, Kept, Look, Quality, Scheduler};
use glam::DVec2;
use graphics::Graphics;
use serde::Serialize;
use serde::de::DeserializeOwned;
use storage::LocalStorage;
use wasm_bindgen::prelude::*;

/// A call simulates for no longer than this, so that the page can draw and answer the student.
const SLICE_MS: f64 = 8.0;

#[wasm_bindgen]
pub struct Simulator {
    scheduler: Scheduler,
    renderer: Option<Renderer>,
    /// Whether the renderer has drawn anything yet. Its first frame waits for no step.
    drawn: bool,
    /// Whether a frame has come in the middle of a step, and is still to be drawn.
    owes_frame: bool,
    pixel_ratio: f64,
    governor: Governor,
    chosen_quality: Option<Quality>,
}

impl Simulator {
    /// For anything that may change what is shown.
    fn app(&mut self) -> &mut App {
        let app = self.scheduler.app();
        app.session.pace.stir();
        app
    }

    fn draw(&mut self) -> Option<String> {
        let (tier, app) = (self.tier(), self.scheduler.between_steps()?);
        self.owes_frame = false;
        (app.session.pace.take_news() | !std::mem::replace(&mut self.drawn, true)).then(|| {
            self.renderer.iter_mut().for_each(|renderer| renderer.draw(&app.session, tier, self.pixel_ratio));
            to_json(&app.status())
        })
    }

    fn tier(&self) -> Quality {
        self.chosen_quality.unwrap_or(self.governor.quality)
    }
}

/// The attempt as it was last saved. After a panic the simulator cannot be called, but this can.
#[wasm_bindgen]
pub struct Rescue(Kept);

#[wasm_bindgen]
impl Rescue {
    pub fn attempt(&self) -> Option<String> {
        self.0.borrow().clone()
    }
}

fn from_js<T: DeserializeOwned>(value: &JsValue) -> Result<T, SettingError> {
    let json =
        js_sys::JSON::stringify(value).map_err(|_| SettingError::worded("the value cannot be written as JSON"))?;
    serde_json::from_str(&String::from(json)).map_err(SettingError::worded)
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every map that the page is sent has text for its keys")
}

/// It is thrown as an `Error`, with the code as its `cause`.
impl From<SettingError> for JsValue {
    fn from(error: SettingError) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        thrown.set_cause(&js_sys::JSON::parse(&to_json(&error.0)).unwrap_or_default());
        thrown.into()
    }
}

#[wasm_bindgen]
impl Simulator {
    #[wasm_bindgen(constructor)]
    pub fn new(stores: bool, packaged: bool) -> Result<Simulator, SettingError> {
        console_error_panic_hook::set_once();
        let app = App::new(stores.then(LocalStorage::boxed), packaged)?;
        Ok(Self {
            scheduler: Scheduler::new(app),
            renderer: None,
            drawn: false,
            owes_frame: false,
            pixel_ratio: 1.0,
            governor: Governor::default(),
            chosen_quality: None,
        })
    }

    /// Draws a first picture at once, which is when a driver refuses a shader. The promise is rejected if it did.
    pub fn draw_with(&mut self, graphics: Graphics) -> js_sys::Promise {
        let tier = self.tier();
        let (renderer, verdict) = graphics.try_out(&self.app().session, tier);
        (self.renderer, self.drawn) = (Some(renderer), false);
        verdict
    }

    /// Takes what a course platform said when it was found.
    pub fn enrol(&mut self, launch: &JsValue) -> Result<(), SettingError> {
        self.app().enrol(&from_js(launch)?)
    }

    pub fn rescue(&mut self) -> Rescue {
        Rescue(self.scheduler.app().kept())
    }

    pub fn has_lost_device(&self) -> bool {
        self.renderer.as_ref().is_some_and(Renderer::is_lost)
    }

    /// The first error that the graphics have reported since they were tried out.
    pub fn drawing_error(&self) -> Option<String> {
        self.renderer.as_ref()?.error()
    }

    /// Sizes are in the page's pixels, and `pixel_ratio` is how many of the screen's there are to each.
    pub fn resize(&mut self, width: f64, height: f64, pixel_ratio: f64, section_width: f64, section_height: f64) {
        self.scheduler.panes_mut().resize(DVec2::new(width, height), DVec2::new(section_width, section_height));
        self.pixel_ratio = pixel_ratio;
    }

    /// Lets time pass. If there is anything new, draws the canvas and returns the rest of the page's state as JSON.
    /// If a step is left in hand, only the view turns, and `catch_up` draws once the step is over.
    pub fn frame(&mut self, seconds: f64) -> Option<String> {
        self.owes_frame = true;
        if !self.drawn {
            return self.draw();
        }
        self.scheduler.pass(seconds);
        let status = self.catch_up();
        self.renderer.iter_mut().for_each(|renderer| renderer.follow(&self.scheduler.panes().camera));
        status
    }

    /// Whether `catch_up` has anything to do before the next frame.
    pub fn is_behind(&self) -> bool {
        self.scheduler.is_behind() || self.owes_frame
    }

    /// Simulates for a slice of time, and then draws any frame that is owed as `frame` would.
    pub fn catch_up(&mut self) -> Option<String> {
        let end_ms = js_sys::Date::now() + SLICE_MS;
        self.scheduler.work(&|| js_sys::Date::now() < end_ms);
        self.owes_frame.then(|| self.draw())?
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
    pub fn set_look(&mut self, look: &JsValue, quality: &JsValue) -> Result<(), SettingError> {
        (self.scheduler.panes_mut().look, self.chosen_quality) = (from_js::<Look>(look)?, from_js(quality)?);
        Ok(())
    }

    pub fn pointer(&mut self, event: &JsValue) -> Result<(), SettingError> {
        self.scheduler.take(Input::Pointer(from_js(event)?));
        Ok(())
    }

    pub fn control(&mut self, control: &JsValue, value: f64) -> Result<(), SettingError> {
        self.scheduler.take(Input::Control(from_js(control)?, value));
        Ok(())
    }

    pub fn move_view(&mut self, zoom: f64, orbit_px: f64) {
        let panes = self.scheduler.panes_mut();
        panes.camera.zoom(zoom);
        panes.orbit(DVec2::X * orbit_px);
    }

    pub fn load(&mut self, lesson: Option<String>, mode: Option<String>) -> Result<(), SettingError> {
        self.app().load(lesson.as_deref(), mode.as_deref().map(Choice::parse).transpose()?)
    }

    pub fn choose(&mut self, lesson: &str, mode: &str) -> Result<(), SettingError> {
        self.app().choose(lesson, Choice::parse(mode)?)
    }

    pub fn restart(&mut self) -> Result<(), SettingError> {
        self.app().restart()
    }

    /// Starts the sandbox again on the wound that the student typed.
    pub fn excise(&mut self, form: &JsValue) -> Result<(), SettingError> {
        self.app().excise(&from_js(form)?)
    }

    pub fn practise(&mut self, technique: &str) -> Result<(), SettingError> {
        self.app().practise(Choice::parse(technique)?)
    }

    /// Opens a fresh suture of this material, size and needle.
    pub fn open_packet(&mut self, packet: &JsValue) -> Result<(), SettingError> {
        self.app().session.act(Action::FreshSuture(from_js(packet)?));
        Ok(())
    }

    /// The course and the open lesson, as JSON.
    pub fn overview(&mut self) -> String {
        to_json(&self.scheduler.app().overview())
    }

    /// What is unfinished and what to do next, as JSON.
    pub fn menu(&mut self) -> String {
        to_json(&self.scheduler.app().menu())
    }

    /// As JSON. Undefined while the work is still being simulated.
    pub fn debrief(&mut self) -> Option<String> {
        self.app().debrief().map(|debrief| to_json(&debrief))
    }

    pub fn attempt_file(&mut self, name: &str) -> Option<String> {
        self.scheduler.app().attempt_file(name)
    }

    pub fn own_attempt(&mut self) -> Option<String> {
        self.scheduler.app().own_attempt()
    }

    /// The results since it was last called, as JSON.
    pub fn take_outcomes(&mut self) -> String {
        to_json(&self.scheduler.app().take_outcomes())
    }

    /// What a course platform should hold, as JSON. It is null until the student is enrolled.
    pub fn standing(&mut self) -> String {
        to_json(&self.scheduler.app().standing())
    }

    pub fn state(&mut self) -> String {
        self.scheduler.app().state()
    }

    pub fn set_state(&mut self, state: &str) -> Result<(), SettingError> {
        self.app().set_state(state)
    }

    pub fn review(&mut self, attempt: &str) -> Result<(), SettingError> {
        self.app().review(attempt)
    }

    pub fn open_file(&mut self, text: &str) -> Result<(), SettingError> {
        self.app().open_file(text)
    }

    pub fn swap_work(&mut self) -> Result<(), SettingError> {
        self.app().swap_work()
    }

    pub fn close_file(&mut self) {
        self.app().close_file();
    }

    pub fn save(&mut self) {
        self.app().save();
    }
}
