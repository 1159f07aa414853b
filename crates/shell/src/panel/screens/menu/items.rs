//! What the menu offers, and in which order.

use tiltoy_apps::{
    Mode, Setting, Toys,
    widgets::{Form, label},
};
use tiltoy_core::Named;

use crate::panel::toy_state::ToyState;

/// So many settings, from the top of their table, are on the first page.
pub const MAIN_SETTINGS: usize = 4;
const TOOLS: [Item; 4] = [Item::Calibrate, Item::Check, Item::Radio, Item::ResetRecord];
/// What is needed least often.
const LAST: [Item; 3] = [Item::Orient, Item::ForgetRemotes, Item::Erase];
pub const MAX_ITEMS: usize = Mode::ALL.len() + Setting::ALL.len() + TOOLS.len() + LAST.len();

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Mode(Mode),
    Setting(Setting),
    Radio,
    ForgetRemotes,
    Orient,
    Calibrate,
    Check,
    ResetRecord,
    Erase,
    /// The gear.
    Close,
}

impl Item {
    /// Its two lines. The second is empty where a value goes.
    pub fn lines(self) -> [&'static str; 2] {
        match self {
            Self::Mode(mode) => [mode.name(), ""],
            Self::Setting(setting) => [setting.row().caption, ""],
            Self::Radio => ["bluetooth", ""],
            Self::ForgetRemotes => ["forget", "remotes"],
            Self::Orient => ["which way", "is up?"],
            Self::Calibrate => ["calibrate", "touch"],
            Self::Check => ["check", "wiring"],
            Self::ResetRecord => ["reset", "record"],
            Self::Erase => ["erase", "all"],
            Self::Close => ["close", ""],
        }
    }

    pub fn has_caption(self, caption: &str) -> bool {
        let [first, second] = self.lines();
        label(format_args!("{first} {second}")).trim_ascii_end().eq_ignore_ascii_case(caption)
    }

    /// Whether it is kept from a Bluetooth remote, which could otherwise lock the others out.
    pub fn needs_owner(self) -> bool {
        matches!(self, Self::Radio | Self::ForgetRemotes | Self::Erase)
    }

    fn is_offered(self, toy: &ToyState) -> bool {
        let has_radio = toy.vitals.has_radio;
        match self {
            Self::Calibrate => toy.touch.can_be_calibrated(),
            // Wide glass has the room to say that there is none.
            Self::Radio => has_radio || toy.context().hud.form == Form::Wide,
            Self::ForgetRemotes => has_radio && toy.pairing.bonds().count() > 0,
            Self::Setting(setting) => toy.config.has_buzzer || !setting.row().needs_sound,
            _ => true,
        }
    }
}

/// The items that a toy has, in order: its modes, the main settings, its tools, and the rest.
pub struct Menu {
    pub items: heapless::Vec<Item, MAX_ITEMS>,
    /// The items on the first page of larger glass.
    pub main_count: usize,
}

impl Menu {
    pub fn of(toy: &ToyState) -> Self {
        let is_offered = |item: &Item| item.is_offered(toy);
        let mut settings = Setting::of(Toys::Companion).map(Item::Setting).filter(is_offered);
        let mut items: heapless::Vec<_, _> = Mode::ALL.iter().copied().map(Item::Mode).collect();
        items.extend(settings.by_ref().take(MAIN_SETTINGS));
        let before_tools = items.len();
        items.extend(TOOLS.into_iter().filter(is_offered));
        let is_wide = toy.context().hud.form == Form::Wide;
        let main_count = if is_wide { items.len() } else { before_tools };
        items.extend(settings.chain(LAST.into_iter().filter(is_offered)));
        Self { items, main_count }
    }

    /// The next item round a loop, in which the gear follows the last.
    pub fn after(&self, item: Item) -> Item {
        self.at_place(self.place_of(item) + 1)
    }

    pub fn before(&self, item: Item) -> Item {
        self.at_place(self.place_of(item) + self.items.len())
    }

    pub fn place_of(&self, item: Item) -> usize {
        self.items.iter().position(|&it| it == item).unwrap_or(self.items.len())
    }

    fn at_place(&self, place: usize) -> Item {
        self.items.get(place % (self.items.len() + 1)).copied().unwrap_or(Item::Close)
    }
}
