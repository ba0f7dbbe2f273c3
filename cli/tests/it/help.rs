use crate::support::Desk;

fn commands(desk: &Desk) -> Vec<String> {
    let help = desk.run(&["--help"]).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help").map(str::to_owned).collect()
}

#[test]
fn every_command_has_examples_and_completions() {
    let desk = Desk::new();
    let completions = desk.run(&["completions", "bash"]).stdout;
    let commands = commands(&desk);
    assert!(commands.iter().any(|name| name == "conform"), "{commands:?}");
    for name in commands {
        let help = desk.run(&[&name, "--help"]).stdout;
        assert!(help.contains("Examples:"), "`{name} --help` has no examples");
        assert!(completions.contains(&format!("sketchrig,{name})")), "{name} is not completed");
    }
}
