//! The mex of any interval of a line of cells, in logarithmic time.
//!
//! A nimber is in the cells `first..=last` if its latest cell up to `last` is `first` or later. So
//! a binary tree over the nimbers holds in each node the earliest of those cells, and a descent
//! finds the least nimber whose latest cell is too early.
//!
//! ```text
//! cell     0  1  2  3  4        nimber        0  1  2  3
//! nimber   0  1  0  2  1        latest cell   2  4  3  -
//! ```
//!
//! The cells 3 to 4 lack 0, whose latest is 2. If intervals may end before the newest cell, each new
//! cell copies its path in place of changing it, and so every earlier tree stays whole.

use super::room::Room;

#[derive(Clone, Copy, Default)]
struct TreeNode {
    children: [u32; 2],
    /// The least number, counted from 1, of the latest cells of its nimbers. 0 if one has none.
    earliest: u32,
}

#[derive(Clone, Copy, Default)]
struct Tree {
    root: u32,
    /// It covers the nimbers below 2 to this power.
    depth: u32,
}

/// The cells of a line from `start` on.
pub(super) struct MexTree {
    start: i64,
    len: u32,
    /// Node 0 is the empty tree.
    nodes: Vec<TreeNode>,
    newest: Tree,
    /// The tree after each cell, if those are kept.
    history: Option<Vec<Tree>>,
    /// The interval being asked about: its tree, and the number of its first cell.
    asked: (Tree, u32),
    /// The least nimber that it lacks.
    mex: u32,
}

impl MexTree {
    pub(super) fn new(start: i64, keeps_history: bool) -> Self {
        Self {
            start,
            len: 0,
            nodes: std::vec![TreeNode::default()],
            newest: Tree::default(),
            history: keeps_history.then(Vec::new),
            asked: Default::default(),
            mex: 0,
        }
    }

    /// The cell after its last.
    pub(super) fn end(&self) -> i64 {
        self.start + i64::from(self.len)
    }

    pub(super) fn bytes(&self) -> usize {
        let trees = self.history.as_ref().map_or(0, Vec::capacity);
        self.nodes.capacity() * std::mem::size_of::<TreeNode>()
            + trees * std::mem::size_of::<Tree>()
    }

    fn add_node(&mut self, node: TreeNode, room: &mut Room) -> Option<u32> {
        let index = self.nodes.len();
        room.reserve(&mut self.nodes, index + 1)?;
        self.nodes.push(node);
        index.try_into().ok()
    }

    /// Appends a cell, which has no nimber if there is no move to it.
    pub(super) fn append_place(&mut self, value: Option<u32>, room: &mut Room) -> Option<()> {
        self.len = self.len.checked_add(1)?;
        while u64::from(value.unwrap_or(0)) >> self.newest.depth != 0 {
            let children = [self.newest.root, 0];
            self.newest.root = self.add_node(
                TreeNode {
                    children,
                    earliest: 0,
                },
                room,
            )?;
            self.newest.depth += 1;
        }
        if let Some(value) = value {
            self.newest.root = self.with_value(self.newest, value, room)?;
        }

        if let Some(history) = &mut self.history {
            room.reserve(history, self.len as usize)?;
            history.push(self.newest);
        }
        Some(())
    }

    /// Makes the newest cell the latest of `value`. Returns the tree's new root.
    fn with_value(&mut self, tree: Tree, value: u32, room: &mut Room) -> Option<u32> {
        let (mut path, depth) = ([tree.root; 33], tree.depth as usize);
        for level in (0..depth).rev() {
            path[level] =
                self.nodes[path[level + 1] as usize].children[(value >> level & 1) as usize];
        }
        let (mut child, mut earliest) = (0, self.len);
        for level in 0..=depth {
            let mut node = self.nodes[path[level] as usize];
            if level > 0 {
                let side = (value >> (level - 1) & 1) as usize;
                node.children[side] = child;
                earliest = earliest.min(self.nodes[node.children[1 - side] as usize].earliest);
            }
            let is_same = std::mem::replace(&mut node.earliest, earliest) == earliest;
            child = path[level];
            if child == 0 || self.history.is_some() {
                child = self.add_node(node, room)?;
                continue;
            }
            self.nodes[child as usize] = node;
            // Then nothing above it changes either.
            if is_same {
                return Some(tree.root);
            }
        }
        Some(child)
    }

    /// Turns to the cells `first..=last`, if it can tell about them.
    pub(super) fn ask_interval(&mut self, first: i64, last: i64) -> Option<()> {
        let tree = match &self.history {
            Some(history) => *history.get(usize::try_from(last - self.start).ok()?)?,
            None => (last + 1 == self.end()).then_some(self.newest)?,
        };
        self.asked = (tree, u32::try_from(first - self.start).ok()? + 1);

        // This descent has no branch on the data.
        let has_all = |node: u32| self.nodes[node as usize].earliest >= self.asked.1;
        let (mut node, mut mex) = (tree.root, 0);
        for _ in 0..tree.depth {
            let children = self.nodes[node as usize].children;
            let side = usize::from(has_all(children[0]));
            (node, mex) = (children[side], 2 * mex + side as u32);
        }
        self.mex = mex + u32::from(has_all(node));
        Some(())
    }

    /// The least nimber from `from` on that those cells lack.
    pub(super) fn next_absent(&self, from: u32) -> u32 {
        if from <= self.mex {
            return self.mex;
        }
        let tree = self.asked.0;
        let past = u64::from(from).max(1 << tree.depth);
        self.search(tree, 0, from.into()).unwrap_or(past) as u32
    }

    /// The same within `tree`, whose least nimber is `base`.
    fn search(&self, tree: Tree, base: u64, from: u64) -> Option<u64> {
        let node = self.nodes[tree.root as usize];
        if node.earliest >= self.asked.1 || base + (1 << tree.depth) <= from {
            return None;
        }
        let Some(depth) = tree.depth.checked_sub(1) else {
            return Some(base);
        };
        let [left, right] = node.children.map(|root| Tree { root, depth });
        self.search(left, base, from)
            .or_else(|| self.search(right, base + (1 << depth), from))
    }
}
