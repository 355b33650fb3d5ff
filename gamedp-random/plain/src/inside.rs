// The build script makes this a child of the module `gamedp`, where it can see what a method has done.
// A method that always fell back on the reference would pass every other test.

use super::{Grid, Pruned, Reference, Retrograde, Rules, Solver, Stored, Tabled};

pub trait Watched<G: Rules> {
    /// The name of the method, if it has the answer to this question itself.
    fn answered(&self, state: &G::State) -> Option<&'static str>;

    /// Keeps the reference from answering a small question first.
    fn go_first(&mut self) {}
}

impl<G: Rules> Watched<G> for Reference<G> {
    fn answered(&self, _: &G::State) -> Option<&'static str> {
        Some("Reference")
    }
}

impl<G: Rules> Watched<G> for Retrograde<G> {
    fn answered(&self, _: &G::State) -> Option<&'static str> {
        Some("Retrograde")
    }
}

impl<G: Rules> Watched<G> for Pruned<G> {
    fn answered(&self, _: &G::State) -> Option<&'static str> {
        self.1.has_answered.then_some("Pruned")
    }

    fn go_first(&mut self) {
        self.1.goes_alone = true;
    }
}

impl<G: Rules + Grid<G::State, G::Value, D>, const D: usize> Watched<G> for Tabled<G, D>
where
    G::Value: Stored,
{
    fn answered(&self, state: &G::State) -> Option<&'static str> {
        self.table.get(G::point(state)).ok().map(|_| "Table")
    }
}

pub fn method<G: Rules>(solver: &mut Solver<G>) -> &mut G::Method {
    &mut solver.method
}
