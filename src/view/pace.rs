//! How the screen's frames become steps, and when there is nothing left to simulate or draw.

use crate::sim::{STEP_S, STEPS_PER_SECOND, World};

/// A machine that cannot keep up owes no more steps than this. Time slows; the result is the same.
const MOST_OWED: f64 = 4.0;
/// Simulated time stands still once the instruments have been idle for the first time and nothing moves faster than
/// `RESTING_MM_S`, or after the second in any case. An attempt is then only as long as the work in it.
pub const IDLE_STEPS: [u32; 2] = [3 * STEPS_PER_SECOND, 10 * STEPS_PER_SECOND];
const RESTING_MM_S: f64 = 0.24;
pub const SLOW_MOTION: f64 = 0.25;
/// The picture is drawn for this long after the last change, which lets the views and the jaws come to rest.
const LINGERING_TICKS: u32 = 30;

#[derive(Default)]
pub struct Pace {
    /// Sixtieths of a second that have been shown, whether or not anything was simulated in them.
    pub ticks: u32,
    /// Simulated steps since the instruments last had work.
    pub idle_steps: u32,
    /// Whether what is being watched goes slowly.
    pub is_slow: bool,
    /// Time that has passed and not yet been shown, in steps.
    owed: f64,
    changed_at: u32,
    /// The tick at which the page last looked, and whether it was idle then.
    seen: (u32, bool),
}

impl Pace {
    pub fn pass(&mut self, seconds: f64) {
        self.owed = (self.owed + seconds.max(0.0) / STEP_S).min(MOST_OWED);
    }

    /// Rounding, where a frame lasts about one step, keeps the clock's jitter from giving none and then two.
    pub fn is_due(&self) -> bool {
        self.owed >= 0.5
    }

    pub fn tick(&mut self) {
        (self.ticks, self.owed) = (self.ticks + 1, self.owed - 1.0);
    }

    /// Whether there is anything to show that there was not when this was last asked.
    pub fn take_news(&mut self) -> bool {
        let (ticks, was_idle) = self.seen;
        if ticks != self.ticks {
            self.seen = (self.ticks, self.is_idle());
        }
        ticks != self.ticks && !(was_idle && self.is_idle())
    }

    /// Notes that there may be something new to show.
    pub fn stir(&mut self) {
        self.changed_at = self.ticks;
    }

    /// Whether drawing again would show the same.
    pub fn is_idle(&self) -> bool {
        self.ticks - self.changed_at > LINGERING_TICKS
    }

    pub fn is_resting(&self, World { points, .. }: &World) -> bool {
        let still = || (0..points.now.len()).all(|id| points.speed_mm_s(id) < RESTING_MM_S);
        self.idle_steps > IDLE_STEPS[1] || self.idle_steps > IDLE_STEPS[0] && still()
    }
}
