//! One step of the world. It can be taken a part at a time, so that a page can draw and answer between the parts.

use super::newton::MAX_ITERATIONS;
use super::stride::TICK_S;
use super::{SUBSTEPS, World, detail};
use crate::geometry::larger;

/// Until it is over, its world is not fit to be read, changed or copied.
#[must_use]
pub struct StepInHand {
    /// Where along the suture a hand has gathered it.
    gathered_mm: f64,
    done_ticks: u32,
    substep: Option<Substep>,
}

/// Newton's method on the thread, the needle, the instruments and the tissue that they touch.
struct Substep {
    ticks: u32,
    /// How far the thread ran through tissue in the last substep.
    ran_mm: f64,
    iterations: usize,
    /// The error of the prediction, which is what the first iteration changed.
    error: f64,
    is_solved: bool,
}

impl StepInHand {
    pub fn begin(world: &mut World) -> Self {
        world.remesh_threads();
        let gathered_mm = world.gathered_mm().map_or(f64::NEG_INFINITY, |mm| world.swage_mm(0) + mm);
        Self { gathered_mm, done_ticks: 0, substep: None }
    }

    /// Takes the next part: a substep's start, one of its iterations, its end, or the step's end. `watch` has a look
    /// after each substep. Returns whether there is more.
    pub fn go_on(&mut self, world: &mut World, mut watch: impl FnMut(&World)) -> bool {
        if let Some(solved) = self.substep.take_if(|substep| substep.is_solved) {
            solved.end(self.done_ticks == 0, world);
            self.done_ticks += solved.ticks;
            if world.gone_wrong {
                return false;
            }
            watch(world);
        } else if let Some(substep) = &mut self.substep {
            substep.iterate(world);
        } else if self.done_ticks < SUBSTEPS {
            self.substep = Some(Substep::begin(self.done_ticks, self.gathered_mm, world));
        } else {
            world.collisions.beads.note_speeds(&world.points);
            world.sleep_and_wake();
            world.fail_under_load();
            return false;
        }
        true
    }

    /// Takes every part that is left.
    pub fn finish(&mut self, world: &mut World, mut watch: impl FnMut(&World)) {
        while self.go_on(world, &mut watch) {}
    }
}

impl Substep {
    fn begin(done_ticks: u32, gathered_mm: f64, world: &mut World) -> Self {
        let ticks = world.stride.ticks(done_ticks, world.longest_substep_s());
        let growth = f64::from(ticks) * TICK_S / world.points.substep_s;
        world.points.substep_s = f64::from(ticks) * TICK_S;
        world.move_hands();
        world.tissue.begin_substep(&mut world.points, &world.fixtures.skin_loads, growth);
        world.predict_motion(growth);
        detail::mark_threads(&mut world.pieces, &world.collisions, gathered_mm);
        world.touch_tissue();
        let ran_mm = world.track().pairs.iter().map(|pair| pair.slid_mm.abs()).fold(0.0, larger);
        Self { ticks, ran_mm, iterations: 0, error: f64::INFINITY, is_solved: false }
    }

    fn iterate(&mut self, world: &mut World) {
        let Some((progress, is_whole)) = world.take_newton_step(self.iterations == 0) else {
            (world.gone_wrong, self.error, self.is_solved) = (true, f64::INFINITY, true);
            return;
        };
        self.iterations += 1;
        if self.iterations == 1 && is_whole {
            self.error = progress.error();
        }
        self.is_solved = is_whole && progress.is_settled(self.ran_mm);
        if !self.is_solved && self.iterations == MAX_ITERATIONS {
            world.unconverged_substeps += 1;
            (self.error, self.is_solved) = (f64::INFINITY, true);
        }
    }

    fn end(&self, is_first: bool, world: &mut World) {
        world.stride.follow(self.ticks, self.error, world.tissue.finish_substep(&mut world.points));
        world.gone_wrong |= !world.tissue.stop_short_of_inversion(&mut world.points);
        if !world.gone_wrong {
            world.commit_friction_and_set();
            world.follow_tips();
            world.feel_forces(is_first);
        }
    }
}
