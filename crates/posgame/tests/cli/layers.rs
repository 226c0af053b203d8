//! The command only parses, calls the library and prints.

use std::fs;
use std::path::Path;

fn assert_names_no_inner_crate(path: &Path) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            assert_names_no_inner_crate(&entry.unwrap().path());
        }
    } else {
        assert!(!fs::read_to_string(path).unwrap().contains("posgame_"), "{}", path.display());
    }
}

#[test]
fn the_command_names_no_inner_crate() {
    assert_names_no_inner_crate(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/cli"));
}
