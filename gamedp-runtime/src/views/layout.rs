//! Arranging positions as a sequence, a grid or a list.

use super::diagram::Diagram;
use std::collections::{BTreeMap, BTreeSet};

/// The most columns of a grid. Past it, rows wrap even in a wide window, and a list reads better.
const MOST_COLUMNS: usize = 128;
/// The most cells of a grid for each position. Past it, the values are lost among the blanks.
const MOST_BLANKS: usize = 16;

/// How the positions of a diagram are best arranged.
pub(crate) enum Layout {
    /// Each position's variable and node, in order.
    Sequence(Vec<(i128, usize)>),
    /// The values of the two variables, and the node at each pair of them.
    Grid([Vec<i128>; 2], BTreeMap<(i128, i128), usize>),
    List,
}

impl Diagram {
    pub(crate) fn layout(&self) -> Layout {
        let points: Option<BTreeMap<Vec<i128>, usize>> = self
            .nodes
            .iter()
            .zip(0..)
            .map(|(node, at)| Some((node.coordinates(self.outline)?, at)))
            .collect();
        let Some(points) = points.filter(|points| points.len() == self.nodes.len()) else {
            return Layout::List;
        };

        let axis = |index: usize| {
            points
                .keys()
                .map(|point| point[index])
                .collect::<BTreeSet<i128>>()
                .into_iter()
                .collect::<Vec<i128>>()
        };
        match self.outline.variables.len() {
            1 => Layout::Sequence(
                points
                    .iter()
                    .map(|(point, &node)| (point[0], node))
                    .collect(),
            ),
            2 => {
                let [downs, acrosses] = [0, 1].map(axis);
                if acrosses.len() > MOST_COLUMNS
                    || downs.len() * acrosses.len() > MOST_BLANKS * points.len()
                {
                    return Layout::List;
                }
                Layout::Grid(
                    [downs, acrosses],
                    points
                        .iter()
                        .map(|(point, &node)| ((point[0], point[1]), node))
                        .collect(),
                )
            }
            _ => Layout::List,
        }
    }

    /// The nodes by their variables where those are integers, and otherwise nearest the root first.
    pub(crate) fn sorted(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.nodes.len()).collect();
        order.sort_by_cached_key(|&node| self.nodes[node].coordinates(self.outline));
        order
    }
}
