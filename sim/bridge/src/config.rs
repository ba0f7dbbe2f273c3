//! How a mock bridge starts.

use std::time::{Duration, SystemTime};

use sketchrig_model::Model;
use sketchrig_protocol::auth::{self, Secret};

use crate::{Fault, RandomFaults};

/// The same config and the same bytes at the same times give the same run.
#[derive(Debug, Clone)]
pub struct Config {
    pub model: Model,
    pub secret: Secret,
    /// The eval switch.
    pub eval: bool,
    /// How long one `eval_ruby` may run. Nothing else is served meanwhile, as in SketchUp.
    pub eval_time_max: Duration,
    /// Opens eval to loopback clients that cannot `auth`.
    pub trust_local: bool,
    /// Holds loopback clients to the rules for other addresses, to test those rules.
    pub treat_clients_as_remote: bool,
    pub faults: Vec<Fault>,
    pub random_faults: Option<RandomFaults>,
    /// Nonces and model ids are drawn from it.
    pub entropy: [u8; 32],
    /// The wall clock when the network's clock reads zero.
    pub epoch: SystemTime,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            model: Model::new(),
            secret: Secret::random(),
            eval: true,
            eval_time_max: Duration::from_secs(30),
            trust_local: false,
            treat_clients_as_remote: false,
            faults: Vec::new(),
            random_faults: None,
            entropy: auth::random_bytes(),
            epoch: SystemTime::now(),
        }
    }
}
