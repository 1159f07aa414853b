//! The companion's screens for learning which way is up.

mod draw;

pub use draw::draw_pose;
use tiltoy_core::{Micros, Sample};

use super::{PanelShell, Screen, question::Question};
use crate::shell::{Health, Refusal};

/// Left unanswered for this long, the offer at first start gives way to play. By taste.
const OFFERED_FOR: Micros = Micros::secs(20);

impl PanelShell<'_> {
    pub(super) fn start_orienting(&mut self) {
        self.was_mounting_offered = true;
        self.screen = Screen::Orient(self.senses.orientation.ask_for_poses(self.now));
    }

    pub(super) fn update_orienting(&mut self, samples: &[Sample]) {
        match &mut self.screen {
            Screen::Asking { question: Question::LearnMounting, since }
                if self.now - *since >= OFFERED_FOR || self.vitals.imu == Health::Fault =>
            {
                self.screen = Screen::App;
            }
            Screen::Orient(poses) if poses.has_given_up(self.now) => self.screen = Screen::App,
            Screen::Orient(poses) => poses.update(self.now, samples),
            _ => {}
        }
    }

    pub(super) fn answer_poses(&mut self, yes: bool) -> Result<(), Refusal> {
        let Screen::Orient(poses) = &mut self.screen else { return Err(Refusal::NotOrienting) };
        if !yes {
            self.screen = Screen::App;
        } else if let Some(correction) = poses.confirm() {
            self.screen = Screen::App;
            for line in self.senses.learn(correction) {
                self.notices.push_back(line).ok();
            }
        }
        Ok(())
    }
}
