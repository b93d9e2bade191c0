//! The browser's storage. A sandboxed frame has none.

use crate::view::Store;

pub struct LocalStorage(Option<web_sys::Storage>);

impl LocalStorage {
    pub fn boxed() -> Box<dyn Store> {
        Box::new(Self(web_sys::window().and_then(|window| window.local_storage().ok()?)))
    }
}

impl Store for LocalStorage {
    fn get(&self, key: &str) -> Option<String> {
        self.0.as_ref()?.get_item(key).ok()?
    }

    fn set(&mut self, key: &str, text: &str) -> bool {
        self.0.as_ref().is_some_and(|storage| storage.set_item(key, text).is_ok())
    }

    fn remove(&mut self, key: &str) {
        self.0.iter().for_each(|storage| _ = storage.remove_item(key));
    }

    fn keys(&self) -> Vec<String> {
        let Some(storage) = &self.0 else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }
}
