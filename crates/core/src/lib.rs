//! What every stage of Tyrian shares: ids, spans, diagnostics, types, constants and the builtins.
//!
//! This is an inner crate and promises no stable interface. Use the `tyrian` crate.

mod arena;
pub mod binary16;
mod builtin_fn;
pub mod builtins;
pub mod codes;
mod constants;
mod diagnostic;
mod enums;
pub mod eval;
mod features;
mod layered;
mod limits;
mod macros;
mod operators;
#[cfg(test)]
mod random;
mod suggest;
mod symbols;
mod tables;
mod texture_arguments;
mod types;

pub use arena::{Arena, Id, IdRange, List, Pool};
pub use builtin_fn::BuiltinFn;
pub use constants::{Const, ConstValue, Constants, Number};
pub use diagnostic::{Code, Diagnostic, Diagnostics, Edit, Label, Severity, Span};
pub use enums::*;
pub use features::{Extension, Features, LanguageFeature};
pub use limits::Limits;
pub use operators::{BinaryOp, Swizzle, UnaryOp};
pub use suggest::nearest_name;
pub use symbols::{Symbol, Symbols};
pub use tables::Tables;
pub use texture_arguments::TextureArguments;
pub use types::*;

/// Seeded alike in every process, so that nothing can depend on the run.
pub type HashMap<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;
pub type HashSet<K> = std::collections::HashSet<K, foldhash::fast::FixedState>;
