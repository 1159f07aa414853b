//! Instructions for one turn of each loop. `cargo xtask bench` holds their sum against its count.

use tiltoy_base::Effort;

pub const ADVANCE: Effort = Effort(300);
pub const STEP: Effort = Effort(200_000);
pub const PARTICLE: Effort = Effort(400);
pub const WET_CELL: Effort = Effort(900);
pub const PICTURE: Effort = Effort(130_000);
pub const DRAWN_PARTICLE: Effort = Effort(20);
