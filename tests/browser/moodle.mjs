// A stand-in for Moodle's SCORM 1.2 player. It follows the rules of mod/scorm: scorm_check_mode in lib.php for a launch's
// mode, and datamodels/scorm_12.js for what is sent. Its database is one entry of the host's storage, which tabs share.

/** Runs in the host's page. `window.offline` makes its requests fail. */
function player({ student, manifest }) {
  const load = () => JSON.parse(localStorage.getItem(`moodle ${student}`) ?? "{}");
  const [tracks, STATUS, SCORE] = [load(), "cmi.core.lesson_status", "cmi.core.score.raw"];
  const isOver = ["passed", "failed", "completed"].includes(tracks[STATUS]);
  const mastery = /masteryscore>(\d+)/.exec(manifest)?.[1];
  const fixed = {
    "cmi.core.student_id": student,
    "cmi.core.lesson_mode": isOver ? "review" : "normal",
    "cmi.core.credit": isOver ? "no-credit" : "credit",
  };
  const FORMATS = [
    [/lesson_status$/, /^(passed|completed|failed|incomplete|browsed)$/],
    [/score\.(raw|min|max)$/, /^(\d{0,2}|100)$/],
    [/exit$/, /^(time-out|suspend|logout|)$/],
    [/session_time$/, /^\d{2,4}:\d\d:\d\d(\.\d\d?)?$/],
    [/suspend_data$/, /^.{0,4096}$/],
    [/interactions\.\d+\.id$/, /^[!-~]{0,255}$/],
    [/interactions\.\d+\.type$/, /^(true-false|choice|fill-in|matching|performance|sequencing|likert|numeric)$/],
    [/interactions\.\d+\.result$/, /^(correct|wrong|unanticipated|neutral|[\d.]*)$/],
  ];
  const values = { [STATUS]: "not attempted", ...tracks };
  let [sent, open] = [{ ...values }, false];
  const count = () => Object.keys(values).filter((element) => /interactions\.\d+\.id$/.test(element)).length;
  const store = () => {
    const changes = Object.entries(values).filter(([element, value]) => sent[element] !== value);
    sent = { ...values };
    if (window.offline) return "false";
    localStorage.setItem(`moodle ${student}`, JSON.stringify({ ...load(), ...Object.fromEntries(changes) }));
    return "true";
  };
  window.API = {
    LMSInitialize: () => String(!open && (open = true)),
    LMSGetValue: (element) =>
      element === "cmi.interactions._count" ? count() : (fixed[element] ?? values[element] ?? ""),
    LMSSetValue(element, value) {
      const skips = Number(/interactions\.(\d+)/.exec(element)?.[1]) > count();
      if (!open || skips || !FORMATS.find(([name]) => name.test(element))?.[1].test(value)) return "false";
      values[element] = element.includes("score") ? Number(value) : value;
      return "true";
    },
    LMSCommit: () => (open ? store() : "false"),
    LMSFinish() {
      if (values[STATUS] === "not attempted") values[STATUS] = "completed";
      if (mastery && !isOver && SCORE in values) values[STATUS] = values[SCORE] >= mastery ? "passed" : "failed";
      open = false;
      return store();
    },
  };
}

/** Begins a launch in a host's page. */
export const offerMoodle = (page, manifest, student = "ann") => page.evaluate(player, { student, manifest });

export const tracksOf = (page, student = "ann") =>
  page.evaluate((student) => JSON.parse(localStorage.getItem(`moodle ${student}`) ?? "{}"), student);

export const setTracks = (page, tracks, student = "ann") =>
  page.evaluate(
    ([student, tracks]) => localStorage.setItem(`moodle ${student}`, JSON.stringify(tracks)),
    [student, tracks],
  );
