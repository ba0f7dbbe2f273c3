//! `eval_ruby`, on the Ruby host.

use serde_json::Value;
use sketchrig_host::{EvalError, HostError};
use sketchrig_protocol::{RpcError, code};

use super::{Service, Session};

impl Service {
    pub(super) fn eval_ruby(
        &mut self,
        session: &mut Session,
        code: Option<&Value>,
    ) -> Result<String, RpcError> {
        self.require_eval(session)?;
        let code = (code.and_then(Value::as_str).filter(|code| !code.is_empty()))
            .ok_or_else(|| RpcError::invalid("code", "must be a non-empty string"))?;
        self.require_model(session)?;
        let result = self.evaluator.eval(&mut self.workbench.model, code, self.eval_time_max);
        if self.evaluator.take_model_replaced() {
            self.model_id = self.random_hex::<8>();
        }
        result.map_err(|error| match &error {
            EvalError::Host(HostError::NoRuby(_)) => {
                eval_disabled(&format!("The simulator {error}."))
            }
            EvalError::Raised { backtrace, .. } => {
                RpcError::new(code::FAILED, &error).with("backtrace", backtrace.clone())
            }
            _ => RpcError::new(code::FAILED, error),
        })
    }

    fn require_eval(&self, session: &Session) -> Result<(), RpcError> {
        if !self.eval {
            return Err(eval_disabled("Start the simulator without --no-eval to allow it."));
        }
        if !session.is_authenticated && !self.trust_local {
            return Err(eval_disabled(
                "This client has not authenticated; start the simulator with --trust-local to allow it.",
            ));
        }
        Ok(())
    }
}

fn eval_disabled(next_step: &str) -> RpcError {
    RpcError::new(code::EVAL_DISABLED, format_args!("eval_ruby is disabled. {next_step}"))
}
