//! The tags of a group of slots, compared all at once.

use std::ops::Range;

/// The slots of a group: as many as one vector compares.
pub(super) const GROUP: usize = 16;
/// The tag of an empty slot.
pub(super) const EMPTY: u8 = 0;

/// The tag of a full slot, which is never [`EMPTY`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn tag(hash: u64) -> u8 {
    (hash as u8).max(EMPTY + 1)
}

/// A bit for each slot of the group that has this tag.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn tagged(group: &[u8; GROUP], tag: u8) -> u32 {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: the build has SSE2, and the load reads the 16 bytes of `group`.
    unsafe {
        use std::arch::x86_64::{
            _mm_cmpeq_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi8,
        };
        let tags = _mm_loadu_si128(group.as_ptr().cast());
        _mm_movemask_epi8(_mm_cmpeq_epi8(tags, _mm_set1_epi8(tag as i8))) as u32
    }
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    tagged_by_words(group, tag)
}

/// [`tagged`], with no vector instructions.
#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
#[cfg_attr(not(debug_assertions), inline(always))]
fn tagged_by_words(group: &[u8; GROUP], tag: u8) -> u32 {
    const LOW: u64 = u64::from_ne_bytes([0x7F; 8]);
    group.as_chunks().0.iter().rfold(0, |bits, &word| {
        let differences = u64::from_le_bytes(word) ^ u64::from_ne_bytes([tag; 8]);
        let equal = !(((differences & LOW) + LOW) | differences | LOW);
        // The product gathers the top bits of the bytes.
        bits << 8 | (equal.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
    })
}

/// The slots of a group that come before its first empty one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn full_slots(group: usize, tags: &[u8; GROUP]) -> Range<usize> {
    let len = (tagged(tags, EMPTY) | 1 << GROUP).trailing_zeros() as usize;
    group * GROUP..group * GROUP + len
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_comparisons_find_the_same_tags() {
        let mut rng = fastrand::Rng::with_seed(4);
        let mut byte = || [0, 1, 127, 128, 129, 255][rng.usize(..6)];
        for _ in 0..2000 {
            let group = std::array::from_fn(|_| byte());
            let tag = byte();
            let bits = (0..GROUP).map(|at| u32::from(group[at] == tag) << at).sum();
            assert_eq!(
                [tagged(&group, tag), tagged_by_words(&group, tag)],
                [bits; 2]
            );
        }
    }
}
