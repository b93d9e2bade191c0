//! Operations part-way through a stitch, for tests to start from. Each is simulated once, and cloned.

use crate::assess::Stitch;
use crate::procedure::recipe::Recipe;
use crate::procedure::{Action, Choice, Demonstration, Operation, Settings, Stage, Technique, checkpoint};
use std::sync::LazyLock;

fn carried_on(mut operation: Operation, stop: impl Fn(&Operation) -> bool) -> Operation {
    operation.demonstrate_until(stop);
    operation
}

impl Operation {
    pub fn fresh() -> Self {
        Self::new(Settings::default()).unwrap()
    }

    /// Folded and aimed, with the tip just short of the underside.
    pub fn ready_to_drive() -> Self {
        static MADE: LazyLock<Operation> =
            LazyLock::new(|| carried_on(Operation::fresh(), |now| now.stage() == Stage::Drive && !now.busy()));
        MADE.clone()
    }

    /// Both bites taken, and the thread drawn to the usual tail.
    pub fn ready_to_tie() -> Self {
        static MADE: LazyLock<Operation> =
            LazyLock::new(|| carried_on(Operation::ready_to_drive(), Operation::is_ready_to_tie));
        MADE.clone()
    }

    /// One stitch tied, cut and left to settle.
    pub fn stitched() -> Self {
        static MADE: LazyLock<Operation> = LazyLock::new(|| {
            let mut operation = Operation::ready_to_tie();
            assert!(operation.demonstrate(Recipe::default()));
            operation.run(180);
            operation
        });
        MADE.clone()
    }

    /// A subcuticular stitch in a short wound, with its knot ready to be pulled down.
    pub fn ready_to_sink() -> Self {
        static MADE: LazyLock<Operation> = LazyLock::new(|| {
            let settings = Settings { wound_length_mm: 20.0, wound_width_mm: 3.0, ..Settings::default() };
            let mut operation = Operation::new(settings).unwrap();
            let is_ready = |now: &Operation| now.advice().sinking_n().is_some() && now.stage() == Stage::Tighten;
            operation.follow_until(Recipe::of(Technique::parse("subcuticular").unwrap()), is_ready);
            operation.assert_survives_as_checkpoint(&operation);
            operation
        });
        MADE.clone()
    }

    pub fn stage(&self) -> Stage {
        self.advice().next().stage
    }

    /// Every so often on the way, it checks that a checkpoint would do as well.
    #[must_use]
    pub fn demonstrate(&mut self, recipe: Recipe) -> bool {
        let mut demonstration = Demonstration::of(recipe);
        while demonstration.act(self) {
            self.step();
            if self.recording().steps.is_multiple_of(601) {
                self.assert_survives_as_checkpoint(self);
            }
        }
        demonstration.succeeded() && !self.has_gone_wrong()
    }

    /// That it goes on alike once it has been written, and read beside `other`.
    pub fn assert_survives_as_checkpoint(&self, other: &Self) {
        let mut both = [self.clone(), checkpoint::read(&checkpoint::write(self), other).unwrap()];
        both.iter_mut().for_each(|operation| operation.run(3));
        assert!(checkpoint::write(&both[0]) == checkpoint::write(&both[1]), "at step {}", self.recording().steps);
    }

    pub fn is_ready_to_tie(&self) -> bool {
        let tail_mm = self.field().free_ends_mm().map_or(f64::MAX, |[_, tail]| tail);
        self.stage() == Stage::Wrap && !self.busy() && tail_mm < self.advice().tail_mm() + 2.0
    }

    #[track_caller]
    pub fn perform(&mut self, action: Action) {
        self.carry_out(action).unwrap();
        assert!(!self.has_gone_wrong());
    }

    pub fn run(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.step());
        assert!(!self.has_gone_wrong());
    }

    pub fn demonstrate_until(&mut self, stop: impl Fn(&Self) -> bool) {
        self.follow_until(Recipe::default(), stop);
    }

    pub fn follow_until(&mut self, recipe: Recipe, stop: impl Fn(&Self) -> bool) {
        let mut demonstration = Demonstration::of(recipe);
        while !stop(self) {
            assert!(demonstration.act(self), "stuck at {:?}", self.stage());
            self.run(1);
        }
    }

    pub fn drive_to(&mut self, mm: f64) {
        self.act(Action::Drive { mm }).unwrap();
        self.run(150);
    }

    pub fn pull(&mut self, tension_n: f64) {
        self.act(Action::Pull { tension_n }).unwrap();
        for _ in 0..600 {
            self.run(1);
            if self.at_goals() {
                break;
            }
        }
    }

    pub fn only_stitch(&self) -> Stitch {
        let [stitch] = Stitch::all(self).try_into().unwrap();
        stitch
    }

    pub fn least_volume_ratio(&self) -> f64 {
        self.world.tissue.least_volume_ratio(&self.world.points)
    }
}

/// For a file that is written from the code. With DEEPSTITCH_UPDATE set, it is written afresh.
pub fn assert_written(path: &str, contents: impl AsRef<[u8]>) {
    let path = format!("{}/{path}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("DEEPSTITCH_UPDATE").is_some() {
        std::fs::write(&path, &contents).unwrap();
    }
    let written = std::fs::read(&path).unwrap();
    assert!(
        written.trim_ascii_end() == contents.as_ref().trim_ascii_end(),
        "{path} is out of date: run this test with DEEPSTITCH_UPDATE=1"
    );
}
