//! Faults that happen to SketchUp as a whole, between two ticks.

use std::time::Duration;

use sketchrig_geometry::cuboid;
use sketchrig_model::{Id, Model};
use sketchrig_protocol::Bounds;
use sketchrig_protocol::limits::TICK_WITH_CLIENTS;

use super::Bridge;
use super::client::ReadBudget;
use crate::{Fault, FaultKind};

const SLOW_READ_BYTES: usize = 16;

#[derive(Debug, Default)]
pub struct AppFaults {
    /// To start before the next tick.
    pub due: Vec<Fault>,
    stalled_until: Duration,
    no_model_until: Duration,
    gesture_until: Duration,
    slow_until: Duration,
    next_slow_read: Duration,
}

impl AppFaults {
    pub fn is_stalled(&self, now: Duration) -> bool {
        now < self.stalled_until
    }

    pub fn read_budget(&mut self, now: Duration) -> ReadBudget {
        if now >= self.slow_until {
            return ReadBudget::FULL;
        }
        let is_due = now >= self.next_slow_read;
        if is_due {
            self.next_slow_read = now + TICK_WITH_CLIENTS;
        }
        ReadBudget { reads: is_due.into(), bytes_per_read: SLOW_READ_BYTES }
    }

    /// When a stall ends, or a slow reader reads again.
    pub fn next_change(&self, now: Duration) -> Option<Duration> {
        if self.is_stalled(now) {
            return Some(self.stalled_until).filter(|end| *end != Duration::MAX);
        }
        (now < self.slow_until).then_some(self.next_slow_read)
    }
}

impl<Socket> Bridge<Socket> {
    pub(super) fn start_faults(&mut self, now: Duration) {
        for fault in std::mem::take(&mut self.app_faults.due) {
            let end = fault.ends_at(now);
            match fault.fault {
                FaultKind::Busy | FaultKind::ModalDialog => self.app_faults.stalled_until = end,
                FaultKind::NoModel => self.app_faults.no_model_until = end,
                FaultKind::UserGesture => self.app_faults.gesture_until = end,
                FaultKind::SlowReader => self.app_faults.slow_until = end,
                FaultKind::SwitchModel => {
                    self.app_faults.no_model_until = now;
                    self.service.open_model(Model::new());
                }
                FaultKind::UserEdit => draw_a_box(self.model_mut()),
                FaultKind::FailRollback => self.service.workbench.rollback_will_fail = true,
                FaultKind::Recover => {
                    self.app_faults = AppFaults::default();
                    self.service.workbench.rollback_will_fail = false;
                    self.clients.values_mut().for_each(|client| client.silent_until = now);
                }
                FaultKind::CutRequest
                | FaultKind::CutReply
                | FaultKind::LoseReply
                | FaultKind::DelayReply => unreachable!("{fault:?} waits for a request"),
            }
        }
        self.service.model_is_closed = now < self.app_faults.no_model_until;
        self.service.user_is_dragging = now < self.app_faults.gesture_until;
    }
}

/// A 500 mm cube, with no mark, south-west of the origin.
fn draw_a_box(model: &mut Model) {
    let group = model.add_group(Id::ROOT);
    let bounds = Bounds { min: [-1000.0, -1000.0, 0.0], max: [-500.0, -500.0, 500.0] };
    model.add_mesh(model.definition_of(group), &cuboid(bounds));
    model.edit_instance(group, |group| group.name = "Drawn by hand".to_owned());
    model.commit("Draw");
}
