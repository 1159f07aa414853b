//! The pieces that apps and menus are drawn from.

mod area;
mod card;
mod column;
mod hud;
mod stars;
mod text;
pub mod theme;

pub use area::{Area, Form};
pub use card::{Card, Focus};
pub use column::{Column, Row};
pub use hud::{
    BADGE_PX, CORNER_ICON_PX, Hud, LEFT_BUTTON_REACH_PX, SMALL_BADGE_PX, SMALL_ICON_SCALE,
};
pub use stars::{STAR, draw_flying_stars};
pub use text::{font_to_fit, label, pill};
