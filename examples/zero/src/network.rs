//! From the planes, the mask and a learned vector for each row and column, through two hidden layers,
//! to a logit for each action and a value.

use candle_core::{DType, Device, Module, Result, Tensor, Var};
use candle_nn::{AdamW, Linear, Optimizer, ParamsAdamW, ops};
use flipside::ActionSpace;
use flipside::search::{Network, TrainingBatch};
use std::{collections::HashMap, error::Error, path::Path};

/// The length of the vector that each way to fill a row or a column has.
const EMBEDDING: usize = 8;
const HIDDEN: [usize; 2] = [256, 128];
/// A search sharpens the policy that it is given, and the network learns the sharper one. Unless it is
/// flattened again, self-play soon tries only one move in each position.
const TEMPERATURE: f64 = 1.8;
const VALUE_WEIGHT: f64 = 2.0;

/// The tensors by name. A clone shares them.
#[derive(Clone)]
pub struct Net(HashMap<String, Tensor>);

/// Numbers the contents of each row and each column of a square board, with a ternary digit for each cell.
fn line_numbers(planes: &[f32], side: usize) -> impl Iterator<Item = u32> {
    let digit = move |cell: usize| (planes[cell] + 2.0 * planes[side * side + cell]) as u32;
    let number = move |first: usize, step: usize| {
        (0..side).fold(0, |number, nth| 3 * number + digit(first + nth * step))
    };
    (0..side).flat_map(move |nth| [number(nth * side, 1), number(nth, side)])
}

impl Net {
    /// Draws the first weights from a seed, which candle's own initialisation can't take on a processor.
    pub fn new<G: ActionSpace>(seed: u64) -> Result<Self> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let side = G::OBSERVATION_SHAPE[2];
        let mut random = |rows: usize, columns: usize, gain: f32| {
            let bound = gain / (columns as f32).sqrt();
            let weights = (0..rows * columns).map(|_| bound * (2.0 * rng.f32() - 1.0));
            Tensor::from_vec(weights.collect(), (rows, columns), &Device::Cpu)
        };
        let lines = random(3_usize.pow(side as u32), EMBEDDING, 0.5)?;
        let mut tensors = HashMap::from([("lines".to_owned(), lines)]);
        let mut inputs = G::OBSERVATION_LEN + G::ACTIONS + 2 * side * EMBEDDING;
        // The last layer starts small, so that the first games follow the search alone.
        let layers = [(HIDDEN[0], 1.5), (HIDDEN[1], 1.5), (G::ACTIONS + 1, 0.15)];
        for (nth, (outputs, gain)) in layers.into_iter().enumerate() {
            let bias = Tensor::zeros(outputs, DType::F32, &Device::Cpu)?;
            tensors.insert(format!("{nth}.weight"), random(outputs, inputs, gain)?);
            tensors.insert(format!("{nth}.bias"), bias);
            inputs = outputs;
        }
        Ok(Self(tensors))
    }

    /// Returns a network of the same shape, with what `replace` gives for each name and its tensor.
    fn map(&self, mut replace: impl FnMut(&str, &Tensor) -> Result<Tensor>) -> Result<Self> {
        let tensors = self.0.iter().map(|(name, old)| Ok((name.clone(), replace(name, old)?)));
        tensors.collect::<Result<_>>().map(Self)
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        candle_core::safetensors::save(&self.0, path)
    }

    pub fn load<G: ActionSpace>(path: &Path) -> Result<Self> {
        let saved = candle_core::safetensors::load(path, &Device::Cpu)?;
        Self::new::<G>(0)?.map(|name, wanted| match saved.get(name) {
            Some(found) if found.shape() == wanted.shape() => found.to_dtype(DType::F32),
            _ => candle_core::bail!("it has no {name} of shape {:?}", wanted.shape()),
        })
    }

    fn layer(&self, nth: usize, input: &Tensor) -> Result<Tensor> {
        let [weight, bias] =
            ["weight", "bias"].map(|part| self.0[&format!("{nth}.{part}")].clone());
        Linear::new(weight, Some(bias)).forward(input)
    }

    /// Returns the logits, of which the illegal ones are far below the rest, and the values.
    fn forward<G: ActionSpace>(&self, batch: &TrainingBatch) -> Result<(Tensor, Tensor)> {
        let boards = batch.planes.chunks(G::OBSERVATION_LEN);
        let rows = boards.len();
        let numbers = boards.flat_map(|planes| line_numbers(planes, G::OBSERVATION_SHAPE[2]));
        let lines = self.0["lines"].embedding(&Tensor::from_iter(numbers, &Device::Cpu)?)?;
        let planes = Tensor::from_slice(&batch.planes, (rows, ()), &Device::Cpu)?;
        let masks = Tensor::from_slice(&batch.masks, (rows, ()), &Device::Cpu)?;

        let mut hidden = Tensor::cat(&[&planes, &masks, &lines.reshape((rows, ()))?], 1)?;
        for nth in 0..HIDDEN.len() {
            hidden = self.layer(nth, &hidden)?.relu()?.sqr()?;
        }
        let output = self.layer(HIDDEN.len(), &hidden)?;
        let logits = (output.narrow(1, 0, G::ACTIONS)? + masks.affine(1e4, -1e4))?;
        Ok((logits, output.narrow(1, G::ACTIONS, 1)?.squeeze(1)?.tanh()?))
    }
}

impl<G: ActionSpace> Network<G> for Net {
    fn evaluate(
        &mut self,
        leaves: &[G],
        policies: &mut [f32],
        values: &mut [f32],
    ) -> std::result::Result<(), Box<dyn Error + Send + Sync>> {
        let (logits, estimates) = self.forward::<G>(&TrainingBatch::of_positions(leaves)?)?;
        let chances = ops::softmax_last_dim(&(logits / TEMPERATURE)?)?;
        policies.copy_from_slice(&chances.flatten_all()?.to_vec1()?);
        values.copy_from_slice(&estimates.to_vec1()?);
        Ok(())
    }
}

pub struct Learner {
    net: Net,
    optimiser: AdamW,
}

impl Learner {
    pub fn new(start: &Net) -> Result<Self> {
        let mut variables = Vec::new();
        let net = start.map(|_, tensor| {
            let variable = Var::from_tensor(tensor)?;
            variables.push(variable.clone());
            Ok(variable.into_inner())
        })?;
        Ok(Self { net, optimiser: AdamW::new(variables, ParamsAdamW::default())? })
    }

    /// Returns the network as it is now, which further steps leave alone.
    pub fn snapshot(&self) -> Result<Net> {
        self.net.map(|name, tensor| {
            let copy = tensor.detach().copy()?;
            // Such weights must never replace the saved ones.
            if !copy.sum_all()?.to_scalar::<f32>()?.is_finite() {
                candle_core::bail!("the training has diverged in {name}");
            }
            Ok(copy)
        })
    }

    /// Takes one step down the cross-entropy of the legal moves' policy, plus the squared error of the value.
    pub fn step<G: ActionSpace>(&mut self, batch: TrainingBatch, rate: f64) -> Result<()> {
        let rows = batch.results.len();
        let (logits, values) = self.net.forward::<G>(&batch)?;
        let log_policies = ops::log_softmax(&logits, 1)?;
        let policies = Tensor::from_vec(batch.policies, (rows, ()), &Device::Cpu);
        let errors = (values - Tensor::from_vec(batch.results, rows, &Device::Cpu))?.sqr()?;
        let surprise = (log_policies * policies)?.sum(1)?.neg()?;
        let loss = (surprise + errors * VALUE_WEIGHT)?.mean_all()?;
        self.optimiser.set_learning_rate(rate);
        self.optimiser.backward_step(&loss)
    }
}
