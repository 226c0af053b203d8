//! Whatever is written for LaTeX compiles.

use std::process::Command;

use crate::support::Folder;

const AWKWARD: &str =
    "\"a_1\" \"50%\"\n\"a_1\" \"\\input{x}\"\n\"#&$\" \"~^<|>\" \"é∞漢\"\n\"#&$\" \"[x]\" \"}\"\n";

/// The number of pages.
fn compiled(folder: &Folder, inputs: &[String]) -> usize {
    let body = String::from_iter(inputs.iter().map(|name| format!("\\input{{{name}}}\n\n")));
    let document = format!(
        "\\documentclass{{article}}\\usepackage{{tikz,booktabs}}\\begin{{document}}\n{body}\\end{{document}}\n"
    );
    std::fs::write(folder.path("paper.tex"), document).unwrap();
    let mut tex = Command::new("pdflatex");
    tex.args(["-interaction=nonstopmode", "-halt-on-error", "paper.tex"])
        .current_dir(folder.path(""));
    let output = tex.output().expect("the tests need pdflatex; see the README");
    let log = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{log}");
    let pages = log.split("paper.pdf (").nth(1).and_then(|rest| rest.split(' ').next());
    pages.unwrap().parse().unwrap()
}

#[test]
fn every_kind_of_figure_compiles() {
    let folder =
        Folder::new().with("50%_#.txt", AWKWARD).with("graph.txt", "a_b c%\nc% $d\n$d e\\f\n");
    let commands = [
        "show 50%_#.txt",
        "show domination@graph.txt",
        "show tictactoe --moves 'b2 a1 c3' --numbers",
        "show hex:4 --moves b2",
        "show polyiamond:I3@5x3 --moves b2",
        "show hj:3,3",
        "show resolving@petersen",
        "show clique:3@K5",
        "show chat-noir:5",
        "moves tictactoe --moves a1",
        "moves 50%_#.txt",
        "pairing find domination@grid6x6 --for dominator",
        "pairing find polyomino:O4@plane",
        "tiling find row:8@plane",
        "colour hj:3,2",
        "sweep mnk:{3..4},{3..4},3 --shortest --chart heat-map",
        "sweep domination@P{2..6} --shortest --first both",
        "strategy 50%_#.txt",
        "strategy tictactoe",
    ];
    let mut inputs = Vec::from_iter((0..commands.len()).map(|at| format!("figure{at}.tex")));
    for (command, name) in commands.iter().zip(&inputs) {
        folder.run(&format!("{command} -o {name}")).exits(0);
        // A list of sets has no board to draw a case on.
        let is_drawn = folder.read(name).contains("\\begin{tikzpicture}");
        assert_eq!(is_drawn, *command != "strategy 50%_#.txt", "{command}");
    }
    let table = folder.run("sweep 50%_#.txt tictactoe --first both --latex").exits(0).out;
    inputs.push("table.tex".into());
    assert!(compiled(&folder.with("table.tex", table), &inputs) > 1);
}

#[test]
fn the_designs_analyses_fit_on_two_pages() {
    let folder = Folder::new();
    for game in ["transversal:4,4", "affine:2,4 --rules maker-maker"] {
        folder.run(&format!("strategy {game} -o cases.tex")).exits(0);
        assert!(compiled(&folder, &["cases.tex".into()]) <= 2, "{game}");
    }
}
