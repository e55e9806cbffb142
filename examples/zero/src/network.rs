//! From the planes and the mask, through two hidden layers, to a logit for each action and a value.

use candle_core::{DType, Device, Module, Result, Tensor, Var};
use candle_nn::{AdamW, Linear, Optimizer, ParamsAdamW, ops};
use flipside::ActionSpace;
use flipside::search::{Network, TrainingBatch};
use std::{collections::HashMap, error::Error, path::Path};

const WIDTH: usize = 256;

/// A clone shares its weights.
#[derive(Clone)]
pub struct Net(Vec<Linear>);

impl Net {
    /// He's initialisation, from a seed, which candle's own can't take on a processor.
    pub fn new<G: ActionSpace>(seed: u64) -> Result<Self> {
        let mut dice = fastrand::Rng::with_seed(seed);
        // The last layer starts small, so that the first games follow the search alone.
        let layers = [
            (G::OBSERVATION_LEN + G::ACTIONS, WIDTH, 1.0),
            (WIDTH, WIDTH, 1.0),
            (WIDTH, G::ACTIONS + 1, 0.1),
        ];
        let layer = |(inputs, outputs, gain): (usize, usize, f32)| {
            let bound = gain * (6.0 / inputs as f32).sqrt();
            let weights =
                Vec::from_iter((0..inputs * outputs).map(|_| bound * (2.0 * dice.f32() - 1.0)));
            let bias = Tensor::zeros(outputs, DType::F32, &Device::Cpu)?;
            Ok(Linear::new(Tensor::from_vec(weights, (outputs, inputs), &Device::Cpu)?, Some(bias)))
        };
        layers.into_iter().map(layer).collect::<Result<_>>().map(Self)
    }

    /// Returns a network of the same shape, with what `replace` gives for each tensor and its name.
    fn map(&self, mut replace: impl FnMut(String, &Tensor) -> Result<Tensor>) -> Result<Self> {
        let layer = |(nth, layer): (usize, &Linear)| {
            let weight = replace(format!("{nth}.weight"), layer.weight())?;
            Ok(Linear::new(
                weight,
                layer.bias().map(|bias| replace(format!("{nth}.bias"), bias)).transpose()?,
            ))
        };
        self.0.iter().enumerate().map(layer).collect::<Result<_>>().map(Self)
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let mut tensors = HashMap::new();
        self.map(|name, tensor| Ok(tensors.entry(name).or_insert(tensor.clone()).clone()))?;
        candle_core::safetensors::save(&tensors, path)
    }

    pub fn load<G: ActionSpace>(path: &Path) -> Result<Self> {
        let saved = candle_core::safetensors::load(path, &Device::Cpu)?;
        Self::new::<G>(0)?.map(|name, wanted| match saved.get(&name) {
            Some(found) if found.shape() == wanted.shape() => found.to_dtype(DType::F32),
            _ => candle_core::bail!("it has no {name} of shape {:?}", wanted.shape()),
        })
    }

    /// Returns the logits, of which the illegal ones are far below the rest, and the values.
    fn forward(&self, batch: &TrainingBatch, rows: usize) -> Result<(Tensor, Tensor)> {
        let [planes, masks] = [&batch.planes, &batch.masks]
            .map(|array| Tensor::from_slice(array, (rows, ()), &Device::Cpu));
        let masks = masks?;
        let mut layer = Tensor::cat(&[&planes?, &masks], 1)?;
        for (nth, linear) in self.0.iter().enumerate() {
            layer = linear.forward(&if nth == 0 { layer } else { layer.relu()? })?;
        }
        let actions = layer.dim(1)? - 1;
        Ok((
            (layer.narrow(1, 0, actions)? + masks.affine(1e4, -1e4))?,
            layer.narrow(1, actions, 1)?.squeeze(1)?.tanh()?,
        ))
    }
}

impl<G: ActionSpace> Network<G> for Net {
    fn evaluate(
        &mut self,
        leaves: &[G],
        policies: &mut [f32],
        values: &mut [f32],
    ) -> std::result::Result<(), Box<dyn Error + Send + Sync>> {
        let (logits, estimates) =
            self.forward(&TrainingBatch::of_positions(leaves)?, leaves.len())?;
        policies.copy_from_slice(&ops::softmax_last_dim(&logits)?.flatten_all()?.to_vec1()?);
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
        self.net.map(|_, tensor| tensor.detach().copy())
    }

    /// Takes one step down the cross-entropy of the legal moves' policy, plus the squared error of the value.
    pub fn step(&mut self, batch: TrainingBatch, rate: f64) -> Result<()> {
        let rows = batch.results.len();
        let (logits, values) = self.net.forward(&batch, rows)?;
        let (log_policies, policies) = (
            ops::log_softmax(&logits, 1)?,
            Tensor::from_vec(batch.policies, (rows, ()), &Device::Cpu),
        );
        let errors = (values - Tensor::from_vec(batch.results, rows, &Device::Cpu))?.sqr()?;
        let loss = (errors - (log_policies * policies)?.sum(1))?.mean_all()?;
        self.optimiser.set_learning_rate(rate);
        self.optimiser.backward_step(&loss)
    }
}
