//! The searches: the reference, the pruned search and retrograde analysis. An expanded file embeds these files.

pub mod choices;
pub mod descent;
pub mod gauge;
pub mod line;
pub mod pruned;
pub mod reference;
pub mod retrace;
pub mod retrograde;
