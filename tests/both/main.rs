//! Games that tempt plain code to differ from the library. They run here with the library, and in the
//! tests of `gamedp expand` without it.

mod dense_cycles;
mod distance;
mod edge_ignored;
mod every_method;
mod fault_behind_a_winning_move;
mod floor_assumed_positive;
mod heap_bans;
mod heap_interval;
mod heap_no_theorem;
mod heap_sides;
mod heap_sparse_mex;
mod heap_splits;
mod heap_takes;
mod idioms;
mod inferred_let;
mod keys;
mod loop_end_wraps_at_a_skipped_cell;
mod loop_item_needs_hash;
mod map_with_gaps;
mod mask_high_bits;
mod mask_with_own_code;
mod name_capture;
mod order_assumed;
mod own_names;
mod paused_search;
mod score_wraps;
mod short_input_asserts;
mod solver_bounding_box;
mod vast_table;
mod window_down_a_column;
mod window_u64_as_i64;
mod window_wraps;
