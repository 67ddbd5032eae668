//! The builtins that work on bits (specification, sections 17.2 and 17.5).

use super::arithmetic::wrap;
use super::call::Call;
use super::conversion::convert_number;
use super::lanes::{Lanes, leaf};
use super::{EvalError, Result};
use crate::{Number, Scalar, binary16, codes};

/// The bits of a number that `scalar` holds exactly.
pub(super) fn to_bits(number: Number, scalar: Scalar) -> u32 {
    match scalar {
        Scalar::F32 => (number.as_float() as f32).to_bits(),
        Scalar::F16 => binary16::to_bits(number.as_float()).into(),
        _ => number.as_int() as u32,
    }
}

pub(super) fn from_bits(bits: u32, scalar: Scalar) -> Result<Number> {
    let (value, bits) = match scalar {
        Scalar::F32 => (f32::from_bits(bits).into(), bits),
        Scalar::F16 => (binary16::from_bits(bits as u16), bits & 0xffff),
        _ => return Ok(Number::Int(wrap(scalar, bits.into()))),
    };
    if value.is_finite() {
        return Ok(Number::Float(value));
    }
    let kind = if value.is_nan() { "a NaN" } else { "an infinity" };
    let message = format_args!("the bits {bits:#x} are {kind} in `{scalar}`");
    Err(EvalError::new(codes::VALUE_OUT_OF_RANGE, message, "a constant must be finite")
        .help("if this is meant, put the bits in a `let` first, so that they are read while the shader runs"))
}

pub fn bitcast(call: &mut Call<'_>) -> Result {
    let (from, to) = (call.scalar(), leaf(call.result));
    let mut all = 0u128;
    for number in call.numbers(0).into_iter().rev() {
        if from == Scalar::AbstractInt {
            // Chrome takes a negative one as an `i32`, where the specification refuses it.
            convert_number(number, from, if number.as_int() < 0 { Scalar::I32 } else { Scalar::U32 })?;
        }
        all = all << (8 * from.size()) | u128::from(to_bits(number, from));
    }
    call.give(|place| from_bits((all >> (8 * to.size() * place as u32)) as u32, to))
}

pub fn first_leading(call: &mut Call<'_>) -> Result {
    let is_signed = call.scalar() == Scalar::I32;
    call.map_bits(|bits| {
        if is_signed && bits.cast_signed() < 0 { !bits } else { bits }.checked_ilog2().unwrap_or(u32::MAX)
    })
}

pub fn first_trailing(call: &mut Call<'_>) -> Result {
    call.map_bits(|bits| if bits == 0 { u32::MAX } else { bits.trailing_zeros() })
}

/// The `count` bits of `value` from `offset` up, which are 32 at most together.
pub(super) fn field(value: i64, offset: i64, count: i64, is_signed: bool) -> i64 {
    let field = value >> offset & ((1 << count) - 1);
    if is_signed && count > 0 { field << (64 - count) >> (64 - count) } else { field }
}

pub fn extract(call: &mut Call<'_>) -> Result {
    let is_signed = call.scalar() == Scalar::I32;
    call.zip(|numbers| {
        let [value, offset, count] = numbers.map(Number::as_int);
        Ok(Number::Int(field(value, offset, count, is_signed)))
    })
}

pub fn insert(call: &mut Call<'_>) -> Result {
    let scalar = call.scalar();
    call.zip(|numbers| {
        let [value, new_bits, offset, count] = numbers.map(Number::as_int);
        let mask = ((1 << count) - 1) << offset;
        Ok(Number::Int(wrap(scalar, value & !mask | new_bits << offset & mask)))
    })
}

/// The equal fields that make up a 32-bit word, the lowest first.
pub(super) fn fields(word: Number, count: u32, is_signed: bool) -> Lanes<i64> {
    let width = i64::from(32 / count);
    (0..count.into()).map(|place| field(word.as_int(), place * width, width, is_signed)).collect()
}
