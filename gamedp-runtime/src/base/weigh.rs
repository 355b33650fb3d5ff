//! An estimate of the heap memory that a position owns.

use std::hash::{Hash, Hasher};

/// What an allocator adds to each block, with rounding.
pub const BLOCK: usize = 24;

/// The heap bytes of `value`. Its `Hash` impl walks everything that it owns, so what that writes
/// stands in for a size that Rust cannot give: the bytes themselves, and one block for the value
/// and for each run of bytes in it.
#[inline]
pub fn weigh<T: Hash>(value: &T) -> usize {
    if !std::mem::needs_drop::<T>() {
        return 0;
    }
    let mut scale = Scale { bytes: 0, runs: 0 };
    value.hash(&mut scale);
    scale.bytes + BLOCK * scale.runs.max(1)
}

/// The heap bytes of a copy of `items`.
pub fn weigh_all<T: Hash>(items: &[T]) -> usize {
    BLOCK + size_of_val(items) + items.iter().map(weigh).sum::<usize>()
}

/// The bytes for `item` in a list, which may have room for twice its items.
pub fn weigh_listed<T: Hash>(item: &T) -> usize {
    2 * size_of::<T>() + weigh(item)
}

/// The bytes for `key` and a number in a standard hash table, which may have room for nearly three
/// times its keys.
pub fn weigh_hashed<T: Hash>(key: &T) -> usize {
    3 * size_of::<(T, usize)>() + weigh(key)
}

struct Scale {
    bytes: usize,
    runs: usize,
}

macro_rules! scalars {
    ($($write:ident($int:ty)),*) => {$(
        #[inline]
        fn $write(&mut self, _: $int) {
            self.bytes += size_of::<$int>();
        }
    )*};
}

impl Hasher for Scale {
    fn finish(&self) -> u64 {
        0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len();
        self.runs += 1;
    }

    scalars!(
        write_u8(u8),
        write_u16(u16),
        write_u32(u32),
        write_u64(u64),
        write_u128(u128),
        write_usize(usize)
    );
}

#[cfg(test)]
mod tests {
    use super::weigh;

    #[test]
    fn counts_what_a_value_owns() {
        assert_eq!(weigh(&[7_u8; 100]), 0);
        assert!((1000..1100).contains(&weigh(&vec![0_u8; 1000])));
        assert!((8000..8100).contains(&weigh(&vec![(0_u32, 0_u32); 1000])));
        assert!((4800..8000).contains(&weigh(&vec![vec![0_u8; 8]; 150])));
    }
}
