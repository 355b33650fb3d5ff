//! Spreading independent pieces of a row over threads.

/// The threads that a solver may use.
#[derive(Clone, Default)]
pub(crate) struct Threads {}

impl Threads {
    /// Calls `work` with a scratch buffer, the offset of each chunk of `cells`, and the chunk.
    pub(crate) fn each_chunk<L: Send>(
        &self,
        cells: &mut [L],
        width: usize,
        work: impl Fn(&mut Vec<L>, usize, &mut [L]) + Sync,
    ) {
        let mut scratch = Vec::new();
        for (index, chunk) in cells.chunks_mut(width).enumerate() {
            work(&mut scratch, index * width, chunk);
        }
    }
}
