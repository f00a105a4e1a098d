//! A row of the Jacobian in short form.
//!
//! A residual's derivative by a weight is the weight's input times its unit's δ. So a row of J
//! follows from its *factors*: for each layer the δs, the plain inputs and a 1 for the bias; and
//! last the residual. Multiplied out they give the row's *tail*: all that follows the weights of
//! the one-hot inputs, with the residual at its end. Before the tail, the row holds the first
//! layer's δs at each one-hot input that is on, and zeros.

use makool_model::Layer;

use crate::loss::Real;

/// The lengths of the pieces of a row.
#[derive(Clone, Debug)]
pub struct Layout {
    /// For each layer its units, and its plain inputs with the bias.
    layers: Vec<(usize, usize)>,
    /// The units of the first layer, whose δs start the factors.
    pub units: usize,
    /// The length of the factors.
    pub factors: usize,
    /// The length of the tail.
    pub tail: usize,
}

impl Layout {
    pub fn new(layers: &[Layer], one_hot_inputs: usize) -> Layout {
        let mut layers: Vec<(usize, usize)> =
            layers.iter().map(|layer| (layer.units, layer.inputs + 1)).collect();
        layers[0].1 -= one_hot_inputs;
        Layout {
            units: layers[0].0,
            factors: layers.iter().map(|(units, inputs)| units + inputs).sum::<usize>() + 1,
            tail: layers.iter().map(|(units, inputs)| units * inputs).sum::<usize>() + 1,
            layers,
        }
    }

    /// Multiplies the factors out.
    #[inline(always)]
    pub fn expand<T: Real>(&self, mut factors: &[T], mut tail: &mut [T]) {
        for &(units, inputs) in &self.layers {
            let products;
            (products, tail) = tail.split_at_mut(units * inputs);
            outer_product(&factors[..units], &factors[units..][..inputs], products);
            factors = &factors[units + inputs..];
        }
        tail[0] = factors[0];
    }
}

/// Writes `fast` times each value of `slow`, one after the other.
#[inline(always)]
fn outer_product<T: Real>(fast: &[T], slow: &[T], out: &mut [T]) {
    /// With the length known, `fast` stays in registers and the inner loop is gone.
    #[inline(always)]
    fn fixed<T: Real, const N: usize>(fast: &[T], slow: &[T], out: &mut [T]) {
        let fast: [T; N] = std::array::from_fn(|place| fast[place]);
        for (out, &slow) in out.as_chunks_mut::<N>().0.iter_mut().zip(slow) {
            for place in 0..N {
                out[place] = fast[place] * slow;
            }
        }
    }
    match fast.len() {
        1 => fixed::<T, 1>(fast, slow, out),
        16 => fixed::<T, 16>(fast, slow, out),
        32 => fixed::<T, 32>(fast, slow, out),
        length => {
            for (out, &slow) in out.chunks_exact_mut(length).zip(slow) {
                out.iter_mut().zip(fast).for_each(|(out, &fast)| *out = fast * slow);
            }
        }
    }
}
