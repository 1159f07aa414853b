/* Code that runs from RAM, where it cannot miss the flash cache; picked by its mangled name.
   `.[lt]` takes each function's text and, on Xtensa, the literals that must lie just before it.
   `cargo xtask emulate --profile` shows what still runs from flash. */

/* Pixels */
*(.[lt]*12tiltoy_paint4span* .[lt]*12tiltoy_paint5field* .[lt]*12tiltoy_paint7painter*)
*(.[lt]*12tiltoy_paint5scene*outline*)
/* Balls and liquid */
*(.[lt]*14tiltoy_physics* .[lt]*5Balls7advance* .[lt]*13tiltoy_liquid9particles*)
/* Transfers */
*(.[lt]*14tiltoy_drivers3spi* .[lt]*15tiltoy_firmware3spi*clock_out*)
