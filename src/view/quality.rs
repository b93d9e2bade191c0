//! The tiers of the picture's quality, and how one is chosen from what frames are measured to cost.

use glam::{DVec2, UVec2};
use serde::{Deserialize, Serialize};

/// Frames are judged by their median over this long, and at least three of them.
const WINDOW_S: f64 = 0.8;
/// A frame longer than the first has missed 45 a second. One shorter than the second has kept up with 60.
const SLOW_S: f64 = 1.0 / 45.0;
const QUICK_S: f64 = 1.0 / 57.0;
/// With frames this slow, the middle tier is not worth trying.
const HOPELESS_S: f64 = 0.1;
/// The part of a slow frame that is spent outside the page's script, below which drawing is not to blame.
const BLAMELESS_S: f64 = 0.012;
const FIRST_RETRY_S: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Quality {
    Low,
    Medium,
    High,
}

impl Quality {
    pub fn samples(self) -> u32 {
        [1, 4, 4][self as usize]
    }

    /// Each way, across a shadow's soft edge. With none there are no shadows.
    pub fn shadow_taps(self) -> u32 {
        [0, 2, 4][self as usize]
    }

    pub fn subdivisions(self) -> usize {
        [0, 1, 2][self as usize]
    }

    pub fn canvas_pixels(self, size: DVec2, pixel_ratio: f64) -> UVec2 {
        let most = [0.2e6, 1.5e6, 6e6][self as usize];
        (size * pixel_ratio.min((most / size.element_product()).sqrt())).round().as_uvec2().max(UVec2::ONE)
    }
}

pub struct Governor {
    pub quality: Quality,
    /// Each frame's length, and the part of it that was spent outside the page's script.
    frames: Vec<[f64; 2]>,
    /// The tier at which frames became slow, and what they cost outside the script then.
    descent: Option<(Quality, f64)>,
    blameless_s: f64,
    quick_for_s: f64,
    retry_after_s: f64,
}

impl Default for Governor {
    fn default() -> Self {
        let (frames, descent, quick_for_s) = Default::default();
        Self {
            quality: Quality::High,
            frames,
            descent,
            blameless_s: BLAMELESS_S,
            quick_for_s,
            retry_after_s: FIRST_RETRY_S,
        }
    }
}

impl Governor {
    /// Takes the time from one drawn frame to the next, and how much of it the page's script took.
    pub fn measure(&mut self, frame_s: f64, script_s: f64) {
        self.frames.push([frame_s, frame_s - script_s]);
        let seconds: f64 = self.frames.iter().map(|frame| frame[0]).sum();
        if seconds < WINDOW_S || self.frames.len() < 3 {
            return;
        }
        let [frame_s, outside_s] = [0, 1].map(|part| {
            self.frames.sort_by(|a, b| a[part].total_cmp(&b[part]));
            self.frames[self.frames.len() / 2][part]
        });
        self.frames.clear();
        self.quick_for_s = if frame_s < QUICK_S { self.quick_for_s + seconds } else { 0.0 };
        if frame_s > SLOW_S && outside_s > self.blameless_s {
            return self.step_down(outside_s);
        }
        self.descent = None;
        if self.quick_for_s > self.retry_after_s && self.quality < Quality::High {
            self.quality = if self.quality == Quality::Low { Quality::Medium } else { Quality::High };
            (self.quick_for_s, self.retry_after_s) = (0.0, 3.0 * self.retry_after_s);
        }
    }

    fn step_down(&mut self, outside_s: f64) {
        if self.quality > Quality::Low {
            self.descent.get_or_insert((self.quality, outside_s));
            let gentle = self.quality == Quality::High && outside_s < HOPELESS_S;
            self.quality = if gentle { Quality::Medium } else { Quality::Low };
        } else if let Some((from, _)) = self.descent.take().filter(|&(_, before_s)| outside_s > 0.85 * before_s) {
            // Drawing less has not helped, as when a browser holds a frame to 30 a second.
            (self.quality, self.blameless_s) = (from, 1.5 * outside_s);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs a machine whose tiers take these times to draw, on a screen of `hertz`. Returns the time spent in each.
    fn run(governor: &mut Governor, draw_ms: [f64; 3], script_ms: f64, hertz: f64) -> [f64; 3] {
        let mut seconds = [0.0; 3];
        while seconds.iter().sum::<f64>() < 300.0 {
            let frame_s = (draw_ms[governor.quality as usize].max(script_ms) / 1000.0 * hertz).ceil() / hertz;
            seconds[governor.quality as usize] += frame_s;
            governor.measure(frame_s, script_ms / 1000.0);
        }
        seconds
    }

    #[test]
    fn it_keeps_to_the_best_tier_that_drawing_allows() {
        for (draw_ms, script_ms, hertz, best) in [
            ([1.0, 2.0, 5.0], 8.0, 60.0, Quality::High),
            ([4.0, 12.0, 30.0], 8.0, 60.0, Quality::Medium),
            ([10.0, 20.0, 30.0], 8.0, 60.0, Quality::Low),
            ([40.0, 200.0, 500.0], 20.0, 60.0, Quality::Low),
            ([1.0, 2.0, 5.0], 8.0, 30.0, Quality::High),
            ([1.0, 2.0, 5.0], 60.0, 60.0, Quality::High),
        ] {
            let seconds = run(&mut Governor::default(), draw_ms, script_ms, hertz);
            assert!(seconds[best as usize] > 290.0, "{draw_ms:?} at {hertz} Hz: {seconds:?}");
        }
    }

    #[test]
    fn it_recovers_when_the_machine_does() {
        let mut governor = Governor::default();
        run(&mut governor, [40.0, 200.0, 500.0], 8.0, 60.0);
        run(&mut governor, [1.0, 2.0, 5.0], 8.0, 60.0);
        assert_eq!(governor.quality, Quality::High);
    }
}
