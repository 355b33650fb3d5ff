//! Sets of integer points `(heap, a, b)`, where `a` and `b` are the variables of a move's loops.

/// The factors of the heap, `a` and `b`, then a constant. As a constraint, it means "at least
/// zero".
pub type Affine = [i128; 4];

/// Beyond every heap and every value of a loop.
pub(super) const BEYOND: i128 = 1 << 80;
/// The most polyhedra in one domain, and the most constraints while eliminating. Both can grow
/// exponentially with a guard, and past these the rules as written take over.
const MOST_POLYHEDRA: usize = 256;
const MOST_ROWS: usize = 256;

/// A condition on a point.
pub enum When<'a> {
    /// The constraint holds.
    Holds(Affine),
    /// All of these hold.
    All(&'a [When<'a>]),
    /// At least one holds.
    Any(&'a [When<'a>]),
}

/// An [`Affine`] with one more variable, [`OUT`], before the constant.
pub(super) type Linear = [i128; 5];
pub(super) const OUT: usize = 3;

/// A convex set.
#[derive(Clone)]
pub(crate) struct Polyhedron {
    pub first: i128,
    pub last: i128,
    /// The constraints that mention a loop's variable.
    pub rows: Vec<Linear>,
}

/// A union of convex sets.
#[derive(Clone)]
pub struct Domain(pub(super) Vec<Polyhedron>);

pub(super) fn linear([heap, a, b, constant]: Affine) -> Linear {
    [heap, a, b, 0, constant.clamp(-BEYOND, BEYOND)]
}

pub(super) fn negated<const N: usize>(row: [i128; N]) -> [i128; N] {
    row.map(|factor| -factor)
}

pub(super) fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// Adds a constraint in lowest terms, keeping the stronger of two that are parallel.
pub(super) fn constrain(rows: &mut Vec<Linear>, mut row: Linear) {
    if !row[..4].iter().any(|factor| factor.abs() == 1) {
        let divisor = row[..4]
            .iter()
            .fold(0, |divisor, &factor| gcd(divisor, factor))
            .max(1);
        row = row.map(|factor| factor.div_euclid(divisor));
    }
    match rows.iter_mut().find(|known| known[..4] == row[..4]) {
        Some(known) => known[4] = known[4].min(row[4]),
        None => rows.push(row),
    }
}

/// Fourier-Motzkin elimination: what `rows` imply about the other variables, and whether each
/// integer point of that comes from one of `rows`.
pub(super) fn eliminate(rows: &[Linear], variable: usize) -> (Vec<Linear>, bool) {
    let side = |sign: i128| {
        rows.iter()
            .filter(move |row| row[variable].signum() == sign)
    };
    let mut exact = side(1).all(|row| row[variable] == 1)
        || side(-1).all(|row| row[variable] == -1)
        || side(1).any(|&row| row[variable] == 1 && rows.contains(&negated(row)));
    let mut left: Vec<Linear> = side(0).copied().collect();
    for low in side(1) {
        for high in side(-1) {
            let part = |c: usize| {
                low[c]
                    .checked_mul(-high[variable])?
                    .checked_add(high[c].checked_mul(low[variable])?)
            };
            let parts = [0, 1, 2, 3, 4]
                .map(|c| part(c).filter(|part| part.abs() < 1 << if c < 4 { 16 } else { 100 }));
            if parts.contains(&None) || left.len() >= MOST_ROWS {
                exact = false;
            } else {
                constrain(&mut left, parts.map(Option::unwrap_or_default));
            }
        }
    }
    (left, exact)
}

/// Bounds on one variable over `rows`, or `None` if they cannot all hold. Neither is ever too
/// tight.
pub(super) fn extremes(rows: &[Linear], variable: usize) -> Option<(i128, i128)> {
    let others = [1, 2, OUT, 0].iter().filter(|&&other| other != variable);
    let rows = others.fold(rows.to_vec(), |rows, &other| eliminate(&rows, other).0);
    let (first, last) = rows.iter().fold((-BEYOND, BEYOND), |span, row| {
        narrow(span, row[variable], row[4])
    });
    (first <= last).then_some((first, last))
}

/// Cuts an interval to the `x` with `factor * x + constant >= 0`.
fn narrow((first, last): (i128, i128), factor: i128, constant: i128) -> (i128, i128) {
    match factor {
        0 if constant < 0 => (BEYOND, -BEYOND),
        0 => (first, last),
        1 => (first.max(-constant), last),
        2.. => (first.max(-constant.div_euclid(factor)), last),
        -1 => (first, last.min(constant)),
        _ => (first, last.min(constant.div_euclid(-factor))),
    }
}

impl Polyhedron {
    pub(super) fn add(&mut self, row: Linear) {
        // Only with loops.
        if row[1..4] != [0; 3] {
            return constrain(&mut self.rows, row);
        }
        (self.first, self.last) = narrow((self.first, self.last), row[0], row[4]);
    }

    /// The polyhedron where `row` is also zero.
    pub(super) fn pinned(&self, row: Linear) -> Self {
        let mut polyhedron = self.clone();
        polyhedron.add(row);
        polyhedron.add(negated(row));
        polyhedron
    }

    pub(super) fn constraints(&self) -> Vec<Linear> {
        [
            &self.rows[..],
            &[[1, 0, 0, 0, -self.first], [-1, 0, 0, 0, self.last]],
        ]
        .concat()
    }

    /// Bounds on the heap, or `None` if the polyhedron is empty.
    pub(super) fn heaps(&self) -> Option<(i128, i128)> {
        // Only with loops.
        if self.first <= self.last && !self.rows.is_empty() {
            return extremes(&self.constraints(), 0);
        }
        (self.first <= self.last).then_some((self.first, self.last))
    }

    /// Bounds on `form`, or `None` if the polyhedron is empty.
    pub(super) fn range_of(&self, form: Linear) -> Option<(i128, i128)> {
        // Only with loops.
        if form[1..4] != [0; 3] {
            let pinned = self.pinned([form[0], form[1], form[2], -1, form[4]]);
            return extremes(&pinned.constraints(), OUT);
        }
        let (first, last) = self.heaps()?;
        let (first, last) = (form[0] * first + form[4], form[0] * last + form[4]);
        Some((first.min(last), first.max(last)))
    }
}

impl Domain {
    pub(super) fn heaps(first: i128, last: i128) -> Self {
        Self(vec![Polyhedron {
            first,
            last,
            rows: Vec::new(),
        }])
    }

    /// Whether no point is left.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The points that pass the test, or `None` if they make too many polyhedra.
    pub(super) fn and(mut self, test: &When<'_>) -> Option<Self> {
        match test {
            When::Holds(affine) => self
                .0
                .iter_mut()
                .for_each(|polyhedron| polyhedron.add(linear(*affine))),
            When::All(tests) => return tests.iter().try_fold(self, Self::and),
            When::Any(tests) => {
                let mut polyhedra = Vec::new();
                for test in *tests {
                    match test {
                        When::Holds([0, 0, 0, constant]) if *constant >= 0 => return Some(self),
                        test => polyhedra.extend(self.clone().and(test)?.0),
                    }
                }
                return (polyhedra.len() <= MOST_POLYHEDRA).then_some(Self(polyhedra));
            }
        }

        self.0.retain(|polyhedron| polyhedron.heaps().is_some());
        Some(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_contain_every_point_and_exact_shadows_add_none() {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut exact_cases = 0;
        for _ in 0..300 {
            let mut rows: Vec<Linear> = vec![
                [1, 0, 0, 0, 0],
                [-1, 0, 0, 0, 9],
                [0, 1, 0, 0, 9],
                [0, -1, 0, 0, 9],
            ];
            (0..3).for_each(|_| {
                constrain(
                    &mut rows,
                    [rng.i128(-2..=2), rng.i128(-3..=3), 0, 0, rng.i128(-5..9)],
                )
            });
            let holds = |rows: &[Linear], heap: i128, a: i128| {
                rows.iter().all(|r| r[0] * heap + r[1] * a + r[4] >= 0)
            };
            let (shadow, exact) = eliminate(&rows, 1);
            exact_cases += u32::from(exact);

            for heap in 0..10 {
                let real = (-9..=9).any(|a| holds(&rows, heap, a));
                assert!(
                    !real
                        || extremes(&rows, 0)
                            .is_some_and(|(first, last)| (first..=last).contains(&heap))
                );
                assert!(if exact {
                    real == holds(&shadow, heap, 0)
                } else {
                    !real || holds(&shadow, heap, 0)
                });
            }
        }
        assert!(exact_cases > 100);
    }
}
