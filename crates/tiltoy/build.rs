//! Builds the command again when the page gains a file, which `include_dir` does not notice.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
