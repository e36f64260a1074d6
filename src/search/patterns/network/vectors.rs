//! The network's arithmetic, for any set of vector instructions. It is all on integers, which wrap
//! around or saturate alike on each, so they all agree.
//!
//! A function here must be inlined into a `dispatch!` to be compiled for that set.

use std::array::from_fn;

use fearless_simd::{i16x32, i32x16, prelude::*};

use super::WIDTH;

const WEIGHT_BITS: u32 = 10;
/// A layer's weight of 1 is held as this.
pub const WEIGHT_UNIT: i32 = 1 << WEIGHT_BITS;

/// One line of the processor's cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Lanes(pub [i16; WIDTH]);

impl Lanes {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0)
    }
}

/// A dense layer.
pub struct Layer {
    /// For each pair of inputs and each half of the outputs, the pair's two weights for each output.
    /// That is the order in which one instruction multiplies and adds them.
    weights: [[Lanes; 2]; WIDTH / 2],
    biases: Lanes,
}

impl Layer {
    /// `weight` gets an input's index and an output's.
    pub fn new(weight: impl Fn(usize, usize) -> i16, biases: Lanes) -> Self {
        let lanes = |pair: usize, half: usize| {
            Lanes(from_fn(|lane| weight(2 * pair + lane % 2, (half * WIDTH + lane) / 2)))
        };
        Self { weights: from_fn(|pair| from_fn(|half| lanes(pair, half))), biases }
    }

    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, inputs: i16x32<S>) -> i16x32<S> {
        let [mut low, mut high] = [i32x16::splat(simd, 0); 2];
        for (&pair, weights) in inputs.bitcast::<i32x16<S>>().as_array().iter().zip(&self.weights) {
            let pair: i16x32<S> = i32x16::splat(simd, pair).bitcast();
            low += pair.pairwise_dot_product(weights[0].load(simd));
            high += pair.pairwise_dot_product(weights[1].load(simd));
        }
        (low >> WEIGHT_BITS).saturating_narrow(high >> WEIGHT_BITS) + self.biases.load(simd)
    }
}

#[inline(always)]
pub fn relu<S: Simd>(lanes: i16x32<S>) -> i16x32<S> {
    lanes.max(0)
}

#[inline(always)]
pub fn dot<S: Simd>(left: i16x32<S>, right: i16x32<S>) -> i32 {
    left.pairwise_dot_product(right).reduce_sum()
}
