use crate::support::{Folder, run};

#[test]
fn lehman_decides_graphs_and_matroids_for_either_starter() {
    for (game, winners) in [
        ("connectivity@K3", ["maker", "breaker"]),
        ("connectivity@K4", ["maker", "maker"]),
        ("connectivity@petersen", ["breaker", "breaker"]),
        ("connectivity@g6=C~", ["maker", "maker"]),
        ("bridgit:6", ["maker", "breaker"]),
        ("switching:0,2@C4", ["breaker", "breaker"]),
        ("uniform:3,5", ["maker", "breaker"]),
        ("binary:1001101/0101011/0010111", ["maker", "maker"]),
    ] {
        for (starter, winner) in ["maker", "breaker"].into_iter().zip(winners) {
            let folder = Folder::new();
            folder.run(&format!("solve {game} --first {starter} --proof p")).says("Lehman");
            assert_eq!(
                folder.run(&format!("check p {game} --first {starter} --json")).winner(),
                winner,
                "{game}"
            );
            let title = if winner == "maker" { "Maker" } else { "Breaker" };
            run(&format!("play {game} --first {starter} --as neither"))
                .says(&format!("{title} has won."));
        }
    }
    run("explain connectivity@petersen").says("10 parts of a partition");
    run("explain connectivity@K3").says("After Maker takes");
    run("show connectivity@K3 --moves 2-0").says("Maker: 0-2");
}

#[test]
fn a_graph_is_read_from_any_of_its_files() {
    let edges = |text: &str| Folder::new().with("G.txt", text).run("show connectivity@G.txt");
    edges(">>graph6<<Bw\r\n").says("Free: 0-1 0-2 1-2\n");
    edges(":CoJ").says("Free: 0-2 1-2\n");
    edges("c a path\np edge 3 2\ne 1 2\ne 2 1\ne 2 3\n").says("Free: 1-2 2-3\n");
    edges("\u{feff}source,target\r\n\"New York\",Oslo\r\nOslo,Rome # flight\r\n")
        .says(r#"Free: "New York-Oslo" Oslo-Rome"#);
    edges("a b\na b\n").says("a-b a-b.2").complains("line 2");
    edges("a b\nb c 3\n").refuses("G.txt, line 2: an edge is two names");
    edges("p edge 2 1\ne 1 3\n").refuses("line 2: the vertices run from 1 to 2");
    edges("B!").refuses("cannot occur in graph6");
    edges("Bw\nBw").refuses("this is a second");
    run("solve connectivity@K5000").refuses("the limit is");
    run("solve connectivity@peterson").refuses("did you mean `petersen`");
    run("solve switching:0,9@K4").refuses("no vertex `9`");

    // A certificate must not pass a file's name off as a spec.
    let folder = Folder::new().with("G.txt", "a b\n");
    folder.run("solve connectivity@G.txt --proof G.txt").refuses("overwritten");
    folder.run("solve connectivity@G.txt --proof p").exits(0);
    assert!(!folder.read("p").contains("G.txt"));
}
