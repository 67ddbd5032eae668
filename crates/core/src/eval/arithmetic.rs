//! Arithmetic on single numbers, in the precision of their type (specification, sections 8.7, 8.9 and 15.7).

use super::error::Shown;
use super::{EvalError, Result};
use crate::{BinaryOp, Number, Scalar, codes};

pub(super) const F16_MAX: f64 = 65504.0;

/// Arithmetic in a floating-point type. Values travel as `f64`, and each operation rounds once, to the nearest.
#[derive(Clone, Copy)]
pub(crate) struct Float(pub Scalar);

impl Float {
    #[inline]
    pub fn largest(self) -> f64 {
        match self.0 {
            Scalar::F32 => f32::MAX.into(),
            Scalar::F16 => F16_MAX,
            _ => f64::MAX,
        }
    }

    /// The nearest value of this type, unless that is not finite.
    #[inline]
    pub fn round(self, value: f64) -> Option<f64> {
        let rounded = match self.0 {
            Scalar::F32 => f64::from(value as f32),
            // Chrome computes in f32, and refuses whatever is then past the largest f16, even if it would round to it.
            Scalar::F16 if f64::from(value as f32).abs() > F16_MAX => return None,
            Scalar::F16 => crate::binary16::nearest(value),
            _ => value,
        };
        rounded.is_finite().then_some(rounded)
    }

    #[inline]
    fn checked(self, left: f64, op: BinaryOp, right: f64, exact: f64) -> Result<f64> {
        self.round(exact).ok_or_else(|| fault(self.0, Number::Float(left), op, Number::Float(right)))
    }

    pub fn add(self, left: f64, right: f64) -> Result<f64> {
        self.checked(left, BinaryOp::Add, right, left + right)
    }

    pub fn subtract(self, left: f64, right: f64) -> Result<f64> {
        self.checked(left, BinaryOp::Subtract, right, left - right)
    }

    pub fn multiply(self, left: f64, right: f64) -> Result<f64> {
        self.checked(left, BinaryOp::Multiply, right, left * right)
    }

    pub fn divide(self, left: f64, right: f64) -> Result<f64> {
        self.checked(left, BinaryOp::Divide, right, left / right)
    }

    /// By the specification's formula, which a GPU follows too. An exact remainder would differ from theirs.
    fn remainder(self, left: f64, right: f64) -> Result<f64> {
        let step = |exact| self.checked(left, BinaryOp::Remainder, right, exact);
        step(left - step(right * libm::trunc(step(left / right)?))?)
    }

    pub fn dot(self, left: &[f64], right: &[f64]) -> Result<f64> {
        // Negative zero is the one value that leaves every first term as it is.
        left.iter().zip(right).try_fold(-0.0, |sum, (&left, &right)| self.add(sum, self.multiply(left, right)?))
    }
}

/// The low 32 bits of `value` as a value of a concrete integer type. An abstract integer stays as it is.
#[inline]
pub(super) fn wrap(scalar: Scalar, value: i64) -> i64 {
    match scalar {
        Scalar::I32 => (value as i32).into(),
        Scalar::U32 => (value as u32).into(),
        _ => value,
    }
}

/// Concrete integers wrap around, and abstract ones must not overflow. Shift counts are checked already.
pub(super) fn integer(scalar: Scalar, left: i64, op: BinaryOp, right: i64) -> Result<i64> {
    let wrapping =
        |(value, overflowed): (i64, bool)| (!overflowed || !scalar.is_abstract()).then(|| wrap(scalar, value));
    let fits = |value: &i64| wrap(scalar, *value) == *value;
    let value = match op {
        BinaryOp::Add => wrapping(left.overflowing_add(right)),
        BinaryOp::Subtract => wrapping(left.overflowing_sub(right)),
        BinaryOp::Multiply => wrapping(left.overflowing_mul(right)),
        BinaryOp::Divide => left.checked_div(right).filter(fits),
        BinaryOp::Remainder => left.checked_div(right).filter(fits).map(|_| left % right),
        BinaryOp::ShiftLeft if right >= 64 => (left == 0).then_some(0),
        BinaryOp::ShiftLeft => Some(left << right).filter(|shifted| shifted >> right == left).filter(fits),
        BinaryOp::ShiftRight => Some(left >> right.min(63)),
        BinaryOp::And | BinaryOp::LogicalAnd => Some(left & right),
        BinaryOp::Or | BinaryOp::LogicalOr => Some(left | right),
        _ => Some(left ^ right),
    };
    value.ok_or_else(|| fault(scalar, Number::Int(left), op, Number::Int(right)))
}

/// Any binary operator, where `scalar` is the left operand's type.
#[inline]
pub(super) fn apply(scalar: Scalar, left: Number, op: BinaryOp, right: Number) -> Result<Number> {
    use BinaryOp::*;
    if op.is_comparison() {
        let order = left.compare(right);
        return Ok(Number::Bool(match op {
            Equal => order.is_eq(),
            NotEqual => order.is_ne(),
            Less => order.is_lt(),
            LessEqual => order.is_le(),
            Greater => order.is_gt(),
            _ => order.is_ge(),
        }));
    }
    let (Number::Float(left), Number::Float(right)) = (left, right) else {
        let value = integer(scalar, left.as_int(), op, right.as_int())?;
        return Ok(if scalar == Scalar::Bool { Number::Bool(value != 0) } else { Number::Int(value) });
    };
    let float = Float(scalar);
    Ok(Number::Float(match op {
        Add => float.add(left, right),
        Subtract => float.subtract(left, right),
        Multiply => float.multiply(left, right),
        Divide => float.divide(left, right),
        _ => float.remainder(left, right),
    }?))
}

#[cold]
fn fault(scalar: Scalar, left: Number, op: BinaryOp, right: Number) -> EvalError {
    let is_division = matches!(op, BinaryOp::Divide | BinaryOp::Remainder);
    let operation = format_args!("{} {op} {}", Shown(left, scalar), Shown(right, scalar));
    if is_division && right.as_float() == 0.0 {
        let error = EvalError::new(codes::DIVISION_BY_ZERO, format_args!("`{operation}` divides by zero"), "no value");
        return if scalar.is_float() { error.note("a constant cannot be an infinity or a NaN".into()) } else { error };
    }
    let error = EvalError::overflow(operation, scalar);
    let fits_unsigned =
        op == BinaryOp::ShiftLeft && scalar == Scalar::I32 && left.as_int() << right.as_int() >> 32 == 0;
    if fits_unsigned { error.help("shift a `u32` to set the highest bit, as in `1u << 31`") } else { error }
}
