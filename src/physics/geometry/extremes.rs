//! For the step's inner loops. In wasm `f64::max` is a call, because of how it must treat NaN.

#[inline(always)]
pub fn larger<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { b } else { a }
}

#[inline(always)]
pub fn smaller<T: PartialOrd>(a: T, b: T) -> T {
    if b < a { b } else { a }
}
