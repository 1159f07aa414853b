//! Links with esp-hal's script, and our list of what runs from RAM.

fn main() {
    println!("cargo::rerun-if-changed=ld");
    println!("cargo::rustc-link-search={}/ld", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlinkall.x");
}
