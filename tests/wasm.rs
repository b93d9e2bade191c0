//! The simulation in a browser's wasm engine. `npm test` runs it in headless Chromium.
#![cfg(target_arch = "wasm32")]

use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const PAGE_BYTES: usize = 65_536;

const _: () = assert!(cfg!(target_feature = "simd128"), "the wasm must be built with SIMD");

#[wasm_bindgen_test]
fn a_scene_gives_the_native_result_bit_for_bit_in_under_128_mb() {
    let in_wasm = deepstitch::run_scene("approximate", &[""; 0]).unwrap().to_json();
    // `npm test` sets this to what the native command prints, state hash and all.
    assert_eq!(Some(in_wasm.as_str()), option_env!("DEEPSTITCH_NATIVE_APPROXIMATE"));
    assert!(core::arch::wasm32::memory_size::<0>() * PAGE_BYTES < 128_000_000);
}
