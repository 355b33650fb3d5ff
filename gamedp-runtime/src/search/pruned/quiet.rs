//! Running the user's code where play may not need it, so that a panic there makes no sound.
//!
//! A panic calls the program's hook before anything can catch it. So that hook gets a wrapper, which passes on every
//! panic but those of a thread that is muted.

use crate::base::fault::Stop;
use std::panic;
use std::sync::{Arc, Mutex, Weak};

std::thread_local! {
    static IS_MUTED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Wraps the hook, unless it is the wrapper already. The program may have set another since the last time.
fn wrap_hook() {
    /// The wrapper's address, and what tells that it still exists there.
    static WRAPPER: Mutex<(usize, Weak<()>)> = Mutex::new((0, Weak::new()));

    let Ok(mut wrapper) = WRAPPER.lock() else {
        return;
    };
    let mut hook = panic::take_hook();
    if wrapper.0 != std::ptr::addr_of!(*hook) as *const () as usize || wrapper.1.strong_count() == 0
    {
        let (inner, alive) = (hook, Arc::new(()));
        wrapper.1 = Arc::downgrade(&alive);
        hook = Box::new(move |info| {
            let _alive = &alive;
            if !IS_MUTED.with(std::cell::Cell::get) {
                inner(info);
            }
        });
        wrapper.0 = std::ptr::addr_of!(*hook) as *const () as usize;
    }
    panic::set_hook(hook);
}

/// Whether [`quietly`] can catch a panic. A thread that is panicking may not change the hook.
pub(super) fn can_catch() -> bool {
    cfg!(panic = "unwind") && !std::thread::panicking()
}

/// Runs `work`. If it `is_guarded`, which needs [`can_catch`], a panic in it only makes it give up.
pub(super) fn quietly(
    is_guarded: bool,
    work: &mut dyn FnMut() -> Result<i64, Stop>,
) -> Result<i64, Stop> {
    if !is_guarded {
        return work();
    }
    wrap_hook();
    let was_muted = IS_MUTED.with(|muted| muted.replace(true));
    let result = panic::catch_unwind(panic::AssertUnwindSafe(work));
    let is_muted = IS_MUTED.with(|muted| muted.replace(was_muted));
    match result {
        Err(payload) if !is_muted => panic::resume_unwind(payload),
        result => result.unwrap_or(Err(Stop::UNKNOWN)),
    }
}

/// Runs code that is no part of the rules. A panic in it is heard, and [`quietly`] lets it pass.
pub(crate) fn audibly<T>(work: impl FnOnce() -> T) -> T {
    let was_muted = IS_MUTED.with(|muted| muted.replace(false));
    let result = work();
    IS_MUTED.with(|muted| muted.set(was_muted));
    result
}
