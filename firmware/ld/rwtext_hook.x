/* Code that runs from RAM, where it cannot miss the flash cache.

   The shared crates forbid unsafe code, and so cannot name a link section. Their functions are
   picked here by their mangled names, in which each word follows its length. `.[lt]` takes a
   function's text and, on Xtensa, the literals that must lie just before it.

   A rename would leave a pattern with no match, and the code in flash. So each pattern lies between
   two symbols, and the check_*.x scripts fail the link if nothing came between them.
   `cargo xtask emulate --profile` shows what still runs from flash. */

/* Pixels */
_ram_span_start = .;
*(.[lt]*12tiltoy_paint4span*)
_ram_span_end = .;

_ram_canvas_start = .;
*(.[lt]*12tiltoy_paint6canvas*)
_ram_canvas_end = .;

_ram_glyph_start = .;
*(.[lt]*12tiltoy_paint4text*5Glyph*4draw*)
_ram_glyph_end = .;

_ram_field_start = .;
*(.[lt]*12tiltoy_paint5field*)
_ram_field_end = .;

_ram_painter_start = .;
*(.[lt]*12tiltoy_paint7painter*)
_ram_painter_end = .;

_ram_outline_start = .;
*(.[lt]*12tiltoy_paint5scene*outline*)
_ram_outline_end = .;

/* Balls and liquid */
_ram_physics_start = .;
*(.[lt]*14tiltoy_physics*)
_ram_physics_end = .;

_ram_balls_start = .;
*(.[lt]*5Balls7advance*)
_ram_balls_end = .;

_ram_liquid_start = .;
*(.[lt]*13tiltoy_liquid7lattice* .[lt]*13tiltoy_liquid4flow*)
_ram_liquid_picture_start = .;
*(.[lt]*13tiltoy_liquid7picture*)
_ram_liquid_end = .;

/* Transfers */
_ram_clock_out_start = .;
*(.[lt]*15tiltoy_firmware3spi*clock_out*)
_ram_clock_out_end = .;

/* Small functions that run for each shape or each strip, and that the code between two calls pushes
   out of the cache. Any of them may be inlined, so the link does not check them. */
*(.[lt]*10StripQueue6oldest* .[lt]*10StripQueue8try_push*)
*(.[lt]*5Scene4push* .[lt]*5Scene4oval* .[lt]*5Point6length*)

INCLUDE "rwtext_chip.x"

/* The way into deep sleep. esp-hal may cut the flash off, and then still calls these. Any of them
   may be inlined, so the link does not check them. Instead, the emulator fails a run that touches
   the flash after it is cut off. */
*(.[lt]*7esp_hal*isolate_pads_for_deep_sleep* .[lt]*7esp_hal*io_mux_reg* .[lt]*7esp_hal*lp_number*)
*(.[lt]*7esp_hal*is_digital_pad_held* .[lt]*7esp_hal*digital_hold_bit*)
*(.[lt]*7esp_hal*raw_counter* .[lt]*7esp_hal*time_since_boot_raw* .[lt]*7esp_hal*uart0_sclk*)
*(.[lt]*7esp_hal*unit_value* .[lt]*7esp_hal*request_function_clock*)
*(.[lt]*7esp_hal*start_sleep* .[lt]*7esp_hal*wait_for_sleep_result*)
