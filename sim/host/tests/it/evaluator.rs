use std::time::Duration;

use rstest::rstest;
use sketchrig_host::{EvalError, Evaluator, RESULT_BYTES_MAX};
use sketchrig_model::{Id, Model};

const AMPLE: Duration = Duration::from_secs(120);
const POINT: &str = "Sketchup.active_model.entities.add_cpoint([1, 2, 3])";

#[derive(Default)]
struct Console {
    evaluator: Evaluator,
    model: Model,
}

impl Console {
    fn eval(&mut self, code: &str) -> Result<String, EvalError> {
        self.evaluator.eval(&mut self.model, code, AMPLE)
    }

    /// One point was committed, and whatever came after it is gone.
    fn assert_carries_on(&mut self) {
        assert!(!self.model.has_open_changes());
        assert_eq!(self.model.check_integrity(), Ok(()));
        assert_eq!(self.eval("Sketchup.active_model.entities.size").unwrap(), "1");
    }
}

#[test]
fn every_failure_of_a_snippet_gets_its_class_and_leaves_ruby_running() {
    let mut console = Console::default();
    console.eval(&format!("$kept = 7; {POINT}")).unwrap();
    for (code, class) in [
        ("def", "SyntaxError"),
        ("exit 3", "SystemExit"),
        ("def down; down; end; down", "SystemStackError"),
        ("throw :out", "UncaughtThrowError"),
        ("raise Interrupt", "Interrupt"),
        ("raise \"\\xFF\"", "RuntimeError"),
        ("BasicObject.new", "NoMethodError"),
    ] {
        let message = console.eval(code).unwrap_err().to_string();
        assert!(message.starts_with(&format!("{class}: ")), "{code}: {message}");
    }
    assert_eq!(console.eval("$kept").unwrap(), "7");
    console.assert_carries_on();
}

#[rstest]
#[case::exits("exit!(9)")]
#[case::is_killed("Process.kill(:KILL, Process.pid); sleep")]
fn a_crash_rolls_back_the_open_operation(#[case] crash: &str) {
    let mut console = Console::default();
    let code = format!("{POINT}; Sketchup.active_model.start_operation('x'); {POINT}; {crash}");
    assert!(matches!(console.eval(&code), Err(EvalError::Crashed(_))));
    console.assert_carries_on();
}

#[rstest]
#[case::computing("loop {}")]
#[case::editing(&format!("Sketchup.active_model.start_operation('x'); loop {{ {POINT} }}"))]
fn an_endless_loop_is_stopped(#[case] code: &str) {
    let mut console = Console::default();
    console.eval(POINT).unwrap();
    let stopped = console.evaluator.eval(&mut console.model, code, Duration::from_millis(200));
    assert!(matches!(stopped, Err(EvalError::TimedOut(_))), "{stopped:?}");
    console.assert_carries_on();
}

#[test]
fn output_goes_nowhere_and_a_result_has_a_limit() {
    let mut console = Console::default();
    let noisy = "STDOUT.syswrite(\"\\0\" * 5_000_000); warn 'x' * 5_000_000; $stdin.read.size";
    assert_eq!(console.eval(noisy).unwrap(), "0");
    assert_eq!(console.eval(&format!("'x' * {RESULT_BYTES_MAX}")).unwrap().len(), RESULT_BYTES_MAX);
    let refused = console.eval(&format!("'x' * {}", RESULT_BYTES_MAX + 1));
    assert!(matches!(refused, Err(EvalError::TooLarge(bytes)) if bytes == RESULT_BYTES_MAX + 1));
}

#[test]
fn ruby_sees_what_others_did_between_snippets() {
    let mut console = Console::default();
    console.eval(&format!("$one, $other = {POINT}, {POINT}; $other.hidden?")).unwrap();
    let [one, other] = console.model.members(Id::ROOT).collect::<Vec<_>>().try_into().unwrap();
    console.model.erase(one);
    console.model.edit(other, |entity| entity.hidden = true);
    console.model.commit("Elsewhere");
    assert_eq!(console.eval("[$one.valid?, $other.hidden?]").unwrap(), "[false, true]");

    console.model = Model::new();
    console.evaluator.forget_model();
    assert_eq!(
        console.eval("[$other.valid?, Sketchup.active_model.entities.size]").unwrap(),
        "[false, 0]"
    );
    assert!(!console.evaluator.take_model_replaced());
    console.eval("Sketchup.file_new").unwrap();
    assert!(console.evaluator.take_model_replaced());
}

#[test]
fn an_operation_left_open_is_committed() {
    let mut console = Console::default();
    console.eval(&format!("Sketchup.active_model.start_operation('Mine'); {POINT}")).unwrap();
    assert_eq!(console.model.undo_labels().collect::<Vec<_>>(), ["Mine"]);
    console.assert_carries_on();
}

#[rstest]
#[case::plain("", true, "1")]
#[case::transparent(", true, false, true", false, "2")]
fn raising_aborts_an_open_operation_unless_that_would_revert_the_step_before(
    #[case] flags: &str,
    #[case] aborted: bool,
    #[case] left: &str,
) {
    let mut console = Console::default();
    console.eval(POINT).unwrap();
    let code = format!("Sketchup.active_model.start_operation('x'{flags}); {POINT}; raise 'no'");
    assert_eq!(console.eval(&code).unwrap_err().to_string(), "RuntimeError: no");
    assert_eq!(console.evaluator.operation_was_aborted(), aborted);
    assert_eq!(console.eval("Sketchup.active_model.entities.size").unwrap(), left);
}

#[test]
fn a_call_cut_short_by_a_timeout_does_not_shift_later_answers() {
    let mut console = Console::default();
    let code = "require 'timeout'; entities = Sketchup.active_model.entities
        20.times { Timeout.timeout(0.003) { loop { entities.add_cpoint([1, 2, 3]) } } rescue Timeout::Error }
        entities.add_cpoint([4, 5, 6]).position.to_a.map(&:to_i)";
    assert_eq!(console.eval(code).unwrap(), "[4, 5, 6]");
}

#[rstest]
#[case::ray("model.raytest([ORIGIN, Z_AXIS])")]
#[case::crossing("all.intersect_with(true, IDENTITY, all, IDENTITY, true, [])")]
#[case::export("model.export('no-such-folder/a.stl')")]
#[case::picture("model.active_view.write_image('no-such-folder/a.png', 1, 1)")]
fn copies_of_copies_are_walked_up_to_the_limit(#[case] walk: &str) {
    let mut console = Console::default();
    let ten_lines = "model = Sketchup.active_model; line = model.definitions.add('Line')
        line.entities.add_line([0, 0, 0], [1, 0, 0]); 10.times { model.entities.add_instance(line, IDENTITY) }";
    console.eval(ten_lines).unwrap();
    let code = format!("model = Sketchup.active_model; all = model.entities; {walk}");
    console.model.entities_max = 20;
    console.eval(&code).unwrap();
    console.model.entities_max = 19;
    let message = console.eval(&code).unwrap_err().to_string();
    assert!(message.starts_with("RuntimeError") && message.contains("19"), "{message}");
}
