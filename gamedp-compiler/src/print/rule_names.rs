//! What the spelling of the rules tells about each of their names.

use crate::check::mentions::Mentions;
use crate::check::model::Model;
use crate::check::types::Shape;
use crate::check::walk::Walk;
use crate::shape::{loop_range, pattern_name, word};
use crate::syntax::tree::Qualifier;
use proc_macro2::Ident;
use std::collections::{BTreeMap, BTreeSet};

pub struct RuleNames {
    #[cfg_attr(not(feature = "plain"), expect(dead_code))]
    pub all: BTreeSet<String>,
    /// Those that they bind below the state.
    rebound: BTreeSet<String>,
    /// Those that are an integer or a `bool` wherever they stand, and so need no `clone`.
    primitive: BTreeSet<String>,
}

impl RuleNames {
    pub(super) fn new(model: &Model) -> Self {
        let mut mentions = Mentions::default();
        mentions.model(model);
        let rebound: BTreeSet<String> = mentions.binders.iter().map(word).collect();

        let fields = model.fields.iter().map(|it| (&it.name, &it.shape));
        let declared = fields.chain(model.variables.iter().map(|it| (&it.name, &it.shape)));
        let mut all = &mentions.free | &rebound;
        all.extend(declared.clone().map(|it| word(it.0)));

        // Each binding of a name counts against it, unless that gives it a primitive.
        let mut doubts: BTreeMap<String, i32> = BTreeMap::new();
        let mut count = |name: &Ident, by: i32| *doubts.entry(word(name)).or_default() += by;
        mentions.binders.iter().for_each(|name| count(name, 1));
        for (name, shape) in declared {
            count(name, (!matches!(shape, Shape::Int(_) | Shape::Bool)).into());
        }
        for qualifier in model.moves.iter().flat_map(|rule| &rule.qualifiers) {
            if let Qualifier::For(binding) = qualifier
                && let Some((name, _)) =
                    pattern_name(&binding.pattern).zip(loop_range(&binding.value))
            {
                count(name, -1);
            }
        }
        doubts.retain(|_, count| *count == 0);

        Self {
            all,
            rebound,
            primitive: doubts.into_keys().collect(),
        }
    }

    pub(super) fn is_rebound(&self, name: &Ident) -> bool {
        self.rebound.contains(&word(name))
    }

    pub(super) fn is_primitive(&self, name: &Ident) -> bool {
        self.primitive.contains(&word(name))
    }
}
