//! What changes before printing, so that WGSL's rules hold and the text reads well.

mod exits;
mod operands;
mod variables;

use tyrian_core::{BuiltinFn, Id, OverrideId};
use tyrian_ir::{Filter, Function, Module, Op, ValueKind};

use self::variables::Variables;
use crate::Options;

/// Returns how deep the constructs of any function nest, to within one.
pub(crate) fn run(module: &mut Module, options: &Options) -> usize {
    let takes_derivatives = calls(module, BuiltinFn::needs_derivatives);
    if options.allow_non_uniform_derivatives && takes_derivatives {
        turn_off(module, "derivative_uniformity");
    }
    if options.allow_non_uniform_subgroup_operations && calls(module, BuiltinFn::is_subgroup) {
        turn_off(module, "subgroup_uniformity");
    }
    if options.allow_unreachable_code {
        turn_off(module, "chromium.unreachable_code");
    }
    name_shared_expressions(module);
    let (mut variables, mut deepest) = (Variables::default(), 0);
    for function in module.functions.ids().iter() {
        deepest = deepest.max(exits::make_explicit(module, function, takes_derivatives));
        variables.place(module, function);
    }
    for id in module.overrides.ids().iter() {
        operands::fold_initializer(module, id);
    }
    module.debug_verify("the WGSL passes");
    deepest
}

fn calls(module: &Module, is_wanted: fn(BuiltinFn) -> bool) -> bool {
    let mut insts = module.functions.items().iter().flat_map(|function| function.insts.items());
    insts.any(|inst| matches!(inst.op, Op::Builtin(builtin, _) if is_wanted(builtin)))
}

fn turn_off(module: &mut Module, rule: &str) {
    module.annotations.values_mut().for_each(|annotations| annotations.filters.retain(|filter| filter.rule != rule));
    module.filters.retain(|filter| filter.rule != rule);
    module.filters.push(Filter { rule: rule.to_owned(), severity: None });
}

/// An override-expression that is an operand gets a declaration. Written out at each use, its text could double with
/// each link of a chain.
fn name_shared_expressions(module: &mut Module) {
    if module.overrides.items().iter().all(|declared| declared.name.is_some()) {
        return;
    }
    let mut is_operand = vec![false; module.overrides.len()];
    let initializers = module.overrides.items().iter().filter_map(|declared| declared.initializer.as_ref());
    for Function { insts, operands, .. } in module.functions.items().iter().chain(initializers) {
        for inst in insts.items() {
            inst.op.for_each_operand(operands, |operand| {
                if let ValueKind::Override(id) = operand.kind() {
                    is_operand[id.index()] = true;
                }
            });
        }
    }
    let name = module.tables.symbols.add("derived");
    for place in (0..is_operand.len()).filter(|&place| is_operand[place]) {
        module.overrides[OverrideId::new(place)].name.get_or_insert(name);
    }
}
