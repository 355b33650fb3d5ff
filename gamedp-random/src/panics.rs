//! Noticing every panic. A solver catches some, and goes on by another method, which would hide them.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    /// The message of this thread's first panic since it was last taken.
    static FIRST: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// The result of `call`, or the message of its panic, which is not printed and fails no test. It needs the hook of
/// [`without_panics`].
pub fn caught<T>(call: impl FnOnce() -> T) -> Result<T, String> {
    let outer = FIRST.replace(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    FIRST.set(outer);
    result.map_err(|panic| match panic.downcast::<String>() {
        Ok(text) => *text,
        Err(panic) => panic
            .downcast_ref::<&str>()
            .unwrap_or(&"a panic")
            .to_string(),
    })
}

/// The result of `test`, unless anything in it panics.
pub fn without_panics(test: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if FIRST.with_borrow(Option::is_none) {
                FIRST.set(Some(info.to_string()));
                print(info);
            }
        }));
    });

    FIRST.take();
    let result = panic::catch_unwind(AssertUnwindSafe(test));
    match FIRST.take() {
        Some(message) => Err(format!("a panic: {message}")),
        None => result.unwrap_or_else(|_| Err("a panic".to_owned())),
    }
}
