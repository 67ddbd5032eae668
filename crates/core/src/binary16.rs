//! IEEE 754's binary16, which is WGSL's `f16`. A value is kept as the `f64` that equals it.
//!
//! The `half` crate rounds an `f64` twice, and its derive macros would add a third to a clean build.

const SIGN: u16 = 0x8000;
const INFINITY: u16 = 0x7c00;
const NAN: u16 = 0x7e00;
const FRACTION_BITS: i32 = 10;
/// The exponent of the smallest normal number, and of the last place of a subnormal one.
const LEAST_EXPONENT: i32 = -14;
const LEAST_PLACE: i32 = LEAST_EXPONENT - FRACTION_BITS;

/// The bits of the nearest value, or of the even one in a tie. What is too large becomes an infinity.
pub fn to_bits(value: f64) -> u16 {
    if value.is_nan() {
        return NAN;
    }
    let last_place = libm::ilogb(value).clamp(LEAST_EXPONENT, 16) - FRACTION_BITS;
    let significand = libm::roundeven(libm::scalbn(value.abs(), -last_place)) as u16;
    // The significand's leading one, and any carry from rounding, add themselves to the exponent.
    let magnitude = significand.saturating_add(((last_place - LEAST_PLACE) << FRACTION_BITS) as u16);
    magnitude.min(INFINITY) | if value.is_sign_negative() { SIGN } else { 0 }
}

pub fn from_bits(bits: u16) -> f64 {
    let magnitude = match bits & !SIGN {
        INFINITY => f64::INFINITY,
        finite @ ..INFINITY => {
            let steps = (i32::from(finite) >> FRACTION_BITS).max(1) - 1;
            libm::scalbn((i32::from(finite) - (steps << FRACTION_BITS)).into(), LEAST_PLACE + steps)
        }
        _ => f64::NAN,
    };
    if bits & SIGN == 0 { magnitude } else { -magnitude }
}

pub fn nearest(value: f64) -> f64 {
    from_bits(to_bits(value))
}

#[cfg(test)]
mod tests {
    use half::f16;

    use super::*;

    #[test]
    fn every_value_agrees_with_the_half_crate() {
        for bits in 0..=u16::MAX {
            let (ours, theirs) = (from_bits(bits), f16::from_bits(bits).to_f64());
            assert!(ours.to_bits() == theirs.to_bits() && to_bits(ours) == bits || ours.is_nan() && theirs.is_nan());
        }
    }

    #[test]
    fn rounding_agrees_with_the_half_crate() {
        let edges = [65519.996, 65520.0, f32::MAX, f32::NEG_INFINITY, -0.0, 2.9802322e-8, 2.9802326e-8];
        for value in (0..u32::MAX).step_by(8191).map(f32::from_bits).chain(edges).filter(|value| !value.is_nan()) {
            assert_eq!(to_bits(value.into()), f16::from_f32(value).to_bits(), "{value:e}");
        }
        assert!(nearest(f64::NAN).is_nan());
    }
}
