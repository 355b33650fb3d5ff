// The build script makes this a child of the module `gamedp`, where it can see what a method has done.
// A method that always fell back on the reference would pass every other test.

use super::{ByHash, Columns, Grid, Heaped, Keyed, OneHeap, Patterned, Pruned, Reference, Regular, Retrace};
use super::{Recurrence, Retrograde, Rules, Solver, Stored, Tabled};

pub trait Watched<G: Rules> {
    /// The name of the method, if it has the answer to this question itself.
    fn answered(&self, state: &G::State) -> Option<&'static str>;

    /// Keeps the reference from answering a small question first.
    fn go_first(&mut self) {}
}

impl<G: Rules + Keyed> Watched<G> for Reference<G> {
    fn answered(&self, _: &G::State) -> Option<&'static str> {
        Some("Reference")
    }
}

impl<G: Rules + Keyed> Watched<G> for Retrograde<G> {
    fn answered(&self, _: &G::State) -> Option<&'static str> {
        Some("Retrograde")
    }
}

impl<G: Rules + Keyed> Watched<G> for Pruned<G> {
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

impl<G: Rules> Watched<G> for Retrace<ByHash<G::State, G::Value>> {
    fn answered(&self, _: &G::State) -> Option<&'static str> {
        Some("Retrace")
    }
}

impl<G: Regular + Recurrence, const FILLS: bool> Watched<G> for Retrace<Columns<G, FILLS>>
where
    G::State: Eq,
{
    fn answered(&self, state: &G::State) -> Option<&'static str> {
        self.values.cells[self.values.place(G::numbers(state))?].map(|_| "Columns")
    }
}

impl<G: OneHeap, M: Watched<G>> Watched<G> for Heaped<G, M> {
    fn answered(&self, state: &G::State) -> Option<&'static str> {
        let own = self.0.get(G::heap(state)).map(|_| "Heap");
        own.or_else(|| self.1.answered(state))
    }

    fn go_first(&mut self) {
        self.1.go_first();
    }
}

impl<G: Regular, M: Watched<G>> Watched<G> for Patterned<M> {
    fn answered(&self, state: &G::State) -> Option<&'static str> {
        let own = self.0.get(&G::numbers(state)).map(|_| "Period");
        own.or_else(|| self.1.answered(state))
    }

    fn go_first(&mut self) {
        self.1.go_first();
    }
}

pub fn method<G: Rules>(solver: &mut Solver<G>) -> &mut G::Method {
    &mut solver.method
}
