//! `eval_ruby`, on the Ruby host.

use serde_json::Value;
use sketchrig_host::{EvalError, HostError};
use sketchrig_protocol::{RpcError, code};

use super::{ClientState, Service};

/// What became of the edits of code that failed.
struct EditsAfterError {
    operation_aborted: bool,
    /// `None` if the code opened another model.
    edits_kept: Option<u64>,
}

impl Service {
    pub(super) fn eval_ruby(
        &mut self,
        session: &mut ClientState,
        code: Option<&Value>,
    ) -> Result<String, RpcError> {
        self.require_eval(session)?;
        let code = (code.and_then(Value::as_str).filter(|code| !code.is_empty()))
            .ok_or_else(|| RpcError::invalid("code", "must be a non-empty string"))?;
        self.require_model(session)?;
        self.require_no_gesture(|| true)?;
        let before = self.workbench.model.revision();
        let result = self.evaluator.eval(&mut self.workbench.model, code, self.eval_time_max);
        let is_replaced = self.evaluator.take_model_replaced();
        if is_replaced {
            self.model_id = self.random_hex::<8>();
        }
        let edits = EditsAfterError {
            operation_aborted: self.evaluator.operation_was_aborted(),
            edits_kept: (!is_replaced).then(|| self.workbench.model.revision() - before),
        };
        result.map_err(|error| match &error {
            EvalError::Host(HostError::NoRuby(_)) => {
                eval_disabled(&format!("The simulator {error}."))
            }
            EvalError::Raised { backtrace, .. } => {
                edits.explain(&error).with("backtrace", backtrace.clone())
            }
            _ => edits.explain(&error),
        })
    }

    fn require_eval(&self, session: &ClientState) -> Result<(), RpcError> {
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

impl EditsAfterError {
    fn explain(&self, error: &EvalError) -> RpcError {
        let aborted = self.operation_aborted.then(|| "Its open operation was aborted.".to_owned());
        let kept = match self.edits_kept {
            None => Some("It had opened another model, which stays open.".to_owned()),
            Some(0) => None,
            Some(1) => Some("1 edit that it had made was kept.".to_owned()),
            Some(count) => Some(format!("{count} edits that it had made were kept.")),
        };
        let lines: Vec<_> =
            [Some(error.to_string()), aborted, kept].into_iter().flatten().collect();
        RpcError::new(code::FAILED, lines.join("\n"))
            .with("operation_aborted", self.operation_aborted)
            .with("edits_kept", self.edits_kept)
    }
}

fn eval_disabled(next_step: &str) -> RpcError {
    RpcError::new(code::EVAL_DISABLED, format_args!("eval_ruby is disabled. {next_step}"))
}
