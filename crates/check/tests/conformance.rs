//! The program, on the conformance set.

use std::fs::read_dir;
use std::path::Path;
use std::process::{Command, Output};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn run(arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_posgame-check"));
    let Output { status, stdout, stderr } = command
        .current_dir(Path::new(ROOT).join("../../conformance"))
        .args(arguments)
        .output()
        .unwrap();
    (status.code().unwrap(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

#[test]
fn each_certificate_is_judged_as_its_folder_says() {
    let mut count = 0;
    for page in read_dir(Path::new(ROOT).join("../../conformance")).unwrap() {
        let page = page.unwrap().path();
        for (folder, status, start) in [("valid", 0, "Verified: "), ("invalid", 1, "Rejected: ")] {
            for file in read_dir(page.join(folder)).unwrap() {
                let path = file.unwrap().path();
                let (found, said) = run(&[path.to_str().unwrap()]);
                assert!(found == status && said.starts_with(start), "{path:?}: {said}");
                count += 1;
            }
        }
    }
    assert!(count > 400);
}

#[test]
fn what_is_neither_verified_nor_rejected_has_a_status_of_its_own() {
    let (status, said) = run(&["missing.cert"]);
    assert!(status == 2 && said.contains("missing.cert"), "{said}");
    assert_eq!(run(&["../README.md"]).0, 2);
    assert_eq!(run(&[]).0, 2);
    assert_eq!(run(&["--mebibytes", "0", "../results/strip-15.cert.gz"]).0, 3);
}

#[test]
fn it_imports_nothing_of_the_solver() {
    let manifest = std::fs::read_to_string(Path::new(ROOT).join("Cargo.toml")).unwrap();
    let (_, dependencies) = manifest.split_once("[dependencies]").unwrap();
    assert!(!dependencies.contains("posgame") && !dependencies.contains("path"));
}
