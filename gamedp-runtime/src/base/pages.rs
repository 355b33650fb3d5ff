//! Asking the system for large pages.

/// Tells the system that all of the capacity of `list` is about to be written.
///
/// To supply memory in pages of 4 KiB takes longer than to fill most tables, and Linux often does so unless it is
/// asked for large ones.
#[inline]
pub(crate) fn will_fill<T>(list: &Vec<T>) {
    advise(list.as_ptr().cast(), list.capacity() * size_of::<T>());
}

#[cfg(target_os = "linux")]
fn advise(start: *const u8, bytes: usize) {
    const PAGE: usize = 1 << 12;
    /// A shorter block may not have one large page whole.
    const LARGE: usize = 1 << 22;
    const MADV_HUGEPAGE: std::ffi::c_int = 14;
    unsafe extern "C" {
        fn madvise(start: *const u8, bytes: usize, advice: std::ffi::c_int) -> std::ffi::c_int;
    }

    // The pages at its ends count too: a mapping with two kinds of advice could not grow in place.
    let before = start.addr() % PAGE;
    if bytes >= LARGE {
        // SAFETY: this advice changes the contents of no memory, and a refusal only leaves the pages small.
        unsafe { madvise(start.wrapping_sub(before), before + bytes, MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn advise(_: *const u8, _: usize) {}
