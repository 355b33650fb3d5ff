//! The printer's options, and what it gathers on its way.

use super::rule_names::RuleNames;
use super::tokens::{first_span, number};
use crate::check::model::Model;
use crate::plan::Plan;
use crate::show::show;
use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use std::cell::{Cell, RefCell};

/// All that differs between the macro's code and that of an expanded file.
#[derive(Clone, Copy)]
pub struct Options {
    /// Whether an error quotes the expression that failed, the limits apply, and threads may run.
    pub is_library: bool,
    /// Whether the assumptions of the analysis hold. The library has rustc confirm them as it compiles.
    pub trusts_facts: bool,
    /// Whether a function has the rules already, so that a cell need not repeat them.
    pub has_recurrence: bool,
    /// Whether the rules only stand behind a faster method, so that short code is worth more than a quick loop.
    pub is_brief: bool,
}

/// What the rules are being printed for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sink {
    /// A clause that is not a rule, such as `start`.
    Clause,
    /// A copy of some code in a formula, whose failure nobody sees.
    Formula,
    /// Each move is shown to a visitor of the library.
    Visitor,
    /// The same in a copy that never runs, in which rustc confirms the assumptions.
    Confirm,
    /// Each move is shown to a visitor of an expanded file, which may want its `for` variables, and
    /// may skip along the loops of a heap.
    #[cfg_attr(not(feature = "plain"), expect(dead_code))]
    Listing { has_arguments: bool, skips: bool },
    /// The moves are combined, with their targets' values from the table.
    Cell,
    /// The same with those values from a recursive call.
    Recursion,
    /// The same, to note how much each move takes.
    Takes,
    /// The same, to note which cells play reaches.
    #[cfg(feature = "plain")]
    Marks,
}

impl Sink {
    /// Whether the moves are combined into a value.
    pub(super) fn folds(self) -> bool {
        match self {
            Self::Cell | Self::Recursion | Self::Takes => true,
            #[cfg(feature = "plain")]
            Self::Marks => true,
            _ => false,
        }
    }

    pub(super) fn is_visitor(self) -> bool {
        matches!(self, Self::Visitor | Self::Confirm)
    }
}

/// What the copy for [`Sink::Confirm`] tests.
#[derive(Default)]
pub struct Probes {
    /// How many `TypeOf`s it has.
    pub types: usize,
    /// For each assumed expression in it, the index of the assumption and the test.
    pub tests: Vec<(usize, TokenStream)>,
}

pub struct Printer<'a> {
    pub model: &'a Model,
    pub plan: &'a Plan,
    pub options: Options,
    pub names: RuleNames,
    pub(super) sink: Cell<Sink>,
    /// The expressions that an error can name.
    pub sites: RefCell<Vec<(String, Span)>>,
    pub probes: RefCell<Probes>,
    /// Methods of the game that the statements call.
    pub methods: RefCell<TokenStream>,
    /// With this option the code is for a reader, and calls no runtime.
    #[cfg(feature = "plain")]
    pub textbook: Option<super::textbook::Textbook<'a>>,
}

impl<'a> Printer<'a> {
    pub fn new(model: &'a Model, plan: &'a Plan, options: Options) -> Self {
        Self {
            model,
            plan,
            options,
            names: RuleNames::new(model),
            sink: Cell::new(Sink::Clause),
            sites: RefCell::default(),
            probes: RefCell::default(),
            methods: RefCell::default(),
            #[cfg(feature = "plain")]
            textbook: None,
        }
    }

    pub fn for_sink<T>(&self, sink: Sink, write: impl FnOnce() -> T) -> T {
        let outer = self.sink.replace(sink);
        let written = write();
        self.sink.set(outer);
        written
    }

    /// Registers an expression that an error can name.
    pub fn site(&self, node: &impl ToTokens) -> Literal {
        if self.sink.get() == Sink::Confirm {
            return number(0);
        }
        let mut sites = self.sites.borrow_mut();
        sites.push((show(node), first_span(node)));
        number(sites.len() - 1)
    }

    /// Whether a failure here can become an error. One in a table only leaves its cell empty.
    pub(super) fn has_sites(&self) -> bool {
        self.options.is_library && matches!(self.sink.get(), Sink::Clause | Sink::Visitor)
    }

    /// The value of `call`, which computes `node` and may fail.
    pub(super) fn tried(&self, call: TokenStream, node: &impl ToTokens) -> TokenStream {
        // An error about its type then points where one about the call would.
        let span = first_span(&call);
        if !self.has_sites() {
            return quote_spanned!(span=> #call?);
        }
        let site = self.site(node);
        quote_spanned!(span=> __gd::at(#call, #site)?)
    }

    /// `Ok` of a value that may end in `?`. For that, clippy would ask a user of the library to drop both.
    pub(super) fn ok(&self, value: &TokenStream) -> TokenStream {
        if self.options.is_library && value.to_string().ends_with(['?', ')']) {
            return quote!({ let __gd_result = #value; __gd::Ok(__gd_result) });
        }
        quote!(__gd::Ok(#value))
    }

    /// A comment, which only an expanded file has.
    pub fn remark(&self, text: &str) -> Option<TokenStream> {
        (!self.options.is_library).then(|| quote!(__gd_remark #text;))
    }
}
