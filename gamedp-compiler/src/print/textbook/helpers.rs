//! The few items that a step has beside `solve`. They are written to be read, where the runtime's are tuned.

pub(super) const ONES: &str = r#"
    __gd_remark "The places of the set bits, lowest first.";
    fn __gd_ones(mask: u64) -> impl Iterator<Item = u32> {
        let rests = std::iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(u64::trailing_zeros)
    }
"#;

pub(super) const WINDOW: &str = r#"
    __gd_remark "What the moves to an interval of places yield.";
    #[derive(Default)]
    struct __gd_Window<T> {
        span: std::ops::Range<i64>,
        values: HashMap<i64, T>,
        counts: BTreeMap<T, usize>,
    }

    impl<T: Copy + Ord> __gd_Window<T> {
        __gd_remark "Shifts to `span`, touching only the places that leave or enter, and gives the values in order.";
        fn slide(&mut self, span: std::ops::Range<i64>, value_at: impl Fn(i64) -> Option<T>) -> impl DoubleEndedIterator<Item = T> + '_ {
            let (old, new) = (std::mem::replace(&mut self.span, span.clone()), span);
            for at in (old.start..old.end.min(new.start)).chain(old.start.max(new.end)..old.end) {
                if let Some(value) = self.values.remove(&at) {
                    let others = self.counts.remove(&value).unwrap() - 1;
                    self.counts.extend((others > 0).then_some((value, others)));
                }
            }
            for at in (new.start..new.end.min(old.start)).chain(new.start.max(old.end)..new.end) {
                if let Some(value) = value_at(at) {
                    self.values.insert(at, value);
                    *self.counts.entry(value).or_default() += 1;
                }
            }
            self.counts.keys().copied()
        }
    }
"#;

macro_rules! period {
    ($enough:literal) => {
        concat!(
            r#"
            __gd_remark "A heap from which `values` repeat, and their period, once they have done so for long enough.";
            fn __gd_proven_period<T: PartialEq>(values: &[T], most: usize) -> Option<(usize, usize)> {
                __gd_remark "To look only when the table has doubled keeps the looking cheap.";
                if !values.len().is_power_of_two() { return None; }
                (1..values.len()).find_map(|period| {
                    let differs = (period..values.len()).rfind(|&n| values[n] != values[n - period]);
                    let start = differs.map_or(0, |n| n + 1 - period).max(most);
                    ("#,
            $enough,
            " <= values.len()).then_some((start, period)) }) }"
        )
    };
}

/// A heap needs only the `most` before it.
pub(super) const PERIOD: &str = period!("start + period + most");
/// Each split of a heap past twice that has a part which repeats, as in the theorem of Guy and Smith.
pub(super) const PERIOD_WITH_SPLITS: &str = period!("2 * (start + period + most)");
