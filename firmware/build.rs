//! Links with esp-hal's script, and ours from ld/.

fn main() {
    println!("cargo::rerun-if-changed=ld");
    let folder = std::env::var("CARGO_MANIFEST_DIR").expect("cargo sets it");
    println!("cargo::rustc-link-search={folder}/ld");
    let chip = if cfg!(feature = "esp32c6") { "esp32c6" } else { "other" };
    println!("cargo::rustc-link-search={folder}/ld/{chip}");
    println!("cargo::rustc-link-arg=-Tlinkall.x");
    println!("cargo::rustc-link-arg-bin=companion=-Tcheck_companion.x");
    println!("cargo::rustc-link-arg-bin=matrix=-Tcheck_matrix.x");
    if cfg!(feature = "esp32s3") {
        // Among cargo's rustflags, this would be lost to a user's own RUSTFLAGS.
        println!("cargo::rustc-link-arg=-nostartfiles");
    }
    if cfg!(any(feature = "esp32c3", feature = "esp32c6")) {
        println!("cargo::rustc-link-arg-bin=companion=-Tcheck_companion_riscv.x");
        println!("cargo::rustc-link-arg=-Tsoft_float.x");
    }
}
