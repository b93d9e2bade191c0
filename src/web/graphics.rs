//! Something to draw with. It is opened apart from the simulator, which outlasts it.

use crate::render::{Backend, Gpu, Renderer};
use crate::view::{Quality, Session};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::ErrorFilter;

#[wasm_bindgen]
pub struct Graphics(Gpu);

#[wasm_bindgen]
impl Graphics {
    pub async fn open(canvas: HtmlCanvasElement, webgpu: bool) -> Result<Graphics, JsError> {
        let backend = if webgpu { Backend::WebGpu } else { Backend::WebGl2 };
        Ok(Self(Gpu::new(canvas, backend).await.map_err(|cause| JsError::new(&cause))?))
    }
}

impl Graphics {
    /// Makes a renderer and draws with it. The promise is rejected with whatever the driver objected to.
    pub(super) fn try_out(self, session: &Session, quality: Quality) -> (Renderer, js_sys::Promise) {
        let filters = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory];
        let scopes = filters.map(|filter| self.0.device.push_error_scope(filter));
        let mut renderer = Renderer::new(self.0);
        renderer.draw(session, quality, 1.0);
        let verdicts = Vec::from_iter(scopes.into_iter().rev().map(|scope| scope.pop()));
        let verdict = async {
            for verdict in verdicts {
                verdict.await.map_or(Ok(()), |error| Err(JsError::new(&error.to_string())))?;
            }
            Ok(JsValue::UNDEFINED)
        };
        (renderer, wasm_bindgen_futures::future_to_promise(verdict))
    }
}
