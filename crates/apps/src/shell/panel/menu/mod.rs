//! The menu behind the gear: the modes, the settings and some tools.

mod draw;
mod layout;

pub use draw::View;
use tiltoy_core::Surface;
use tiltoy_face::EyeColour;

use crate::{BallSize, Context, Fill, Look, Mode, Setting, Volume, widgets::Form};

const SETTINGS: [Item; 4] = [
    Item::Setting(SettingItem::Brightness),
    Item::Setting(SettingItem::Eyes),
    Item::Setting(SettingItem::Balls),
    Item::Setting(SettingItem::Size),
];
const TOOLS: [Item; 4] = [Item::Calibrate, Item::Check, Item::Radio, Item::ResetRecord];
/// What is changed least often.
const MORE: &[Item] = &[
    Item::Setting(SettingItem::Look),
    Item::Setting(SettingItem::Fill),
    Item::Setting(SettingItem::Volume),
    Item::Setting(SettingItem::Awake),
    Item::Setting(SettingItem::Status),
    Item::Orient,
    Item::ForgetRemotes,
    Item::Erase,
];
const MAX_ITEMS: usize = Mode::ALL.len() + SETTINGS.len() + TOOLS.len() + MORE.len();

/// Each press steps to the next of these.
const BRIGHTNESSES: [u8; 4] = [25, 50, 75, 100];
const BALL_COUNTS: [u8; 6] = [3, 6, 12, 30, 75, 150];

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Mode(Mode),
    Setting(SettingItem),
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
    /// Whether it is kept from a Bluetooth remote, which could otherwise lock the others out.
    pub fn needs_owner(self) -> bool {
        matches!(self, Self::Radio | Self::ForgetRemotes | Self::Erase)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum SettingItem {
    Brightness,
    Eyes,
    Balls,
    Size,
    Look,
    Fill,
    Volume,
    Awake,
    Status,
}

impl SettingItem {
    /// What a press changes the setting to.
    pub fn next_value(self, context: &Context, is_brightening: &mut bool) -> Setting<'static> {
        let settings = context.settings;
        match self {
            Self::Brightness => {
                Setting::Brightness(next_brightness(settings.brightness, is_brightening))
            }
            Self::Eyes => Setting::Eyes(after(&EyeColour::ALL, settings.eyes.into()).name),
            Self::Balls => {
                let mut allowed = BALL_COUNTS.into_iter().filter(|&it| it <= context.limits.balls);
                Setting::Balls(allowed.find(|&it| it > settings.balls).unwrap_or(BALL_COUNTS[0]))
            }
            Self::Size => Setting::Size(after(BallSize::ALL, settings.size as usize)),
            Self::Look => Setting::Look(after(Look::ALL, settings.look as usize)),
            Self::Fill => Setting::Fill(after(Fill::ALL, settings.fill as usize)),
            Self::Volume => Setting::Volume(after(Volume::ALL, settings.volume as usize)),
            Self::Awake => Setting::Awake(!settings.stays_awake),
            Self::Status => Setting::Status(!settings.shows_status),
        }
    }
}

/// The choice that follows the one in this place, round a loop.
fn after<T: Copy>(choices: &[T], place: usize) -> T {
    choices[(place + 1) % choices.len()]
}

/// It turns round at either end, so that no press makes a jump.
fn next_brightness(percent: u8, is_brightening: &mut bool) -> u8 {
    let brighter = BRIGHTNESSES.into_iter().find(|&step| step > percent);
    let dimmer = BRIGHTNESSES.into_iter().rfind(|&step| step < percent);
    let next = if *is_brightening { brighter.or(dimmer) } else { dimmer.or(brighter) };
    *is_brightening = next > Some(percent);
    next.unwrap_or(percent)
}

/// The parts that not every toy has.
#[derive(Clone, Copy)]
pub struct Fitted {
    /// A touch screen that can be calibrated.
    pub film: bool,
    pub radio: bool,
    pub paired_remote: bool,
    pub buzzer: bool,
}

/// The items that a toy has, in order: its modes, the main settings, its tools, and the rest.
pub struct Menu {
    items: heapless::Vec<Item, MAX_ITEMS>,
    mode_count: usize,
    /// The items on the first page of larger glass.
    main_count: usize,
}

impl Menu {
    pub fn new(glass: &Surface, fitted: Fitted) -> Self {
        let mut items: heapless::Vec<_, MAX_ITEMS> = Mode::on(glass).map(Item::Mode).collect();
        let mode_count = items.len();
        let is_offered = |item: &Item| match item {
            Item::Calibrate => fitted.film,
            // Wide glass has the room to say that there is none.
            Item::Radio => fitted.radio || Form::of(glass) == Form::Wide,
            Item::ForgetRemotes => fitted.paired_remote,
            Item::Setting(SettingItem::Volume) => fitted.buzzer,
            _ => true,
        };
        items.extend(SETTINGS);
        let before_tools = items.len();
        items.extend(TOOLS.into_iter().filter(is_offered));
        let main_count = if Form::of(glass) == Form::Wide { items.len() } else { before_tools };
        items.extend(MORE.iter().copied().filter(is_offered));
        Self { items, mode_count, main_count }
    }

    /// The next item round a loop, in which the gear follows the last.
    pub fn after(&self, item: Item) -> Item {
        self.at_place(self.place_of(item) + 1)
    }

    pub fn before(&self, item: Item) -> Item {
        self.at_place(self.place_of(item) + self.items.len())
    }

    fn place_of(&self, item: Item) -> usize {
        self.items.iter().position(|&it| it == item).unwrap_or(self.items.len())
    }

    fn at_place(&self, place: usize) -> Item {
        self.items.get(place % (self.items.len() + 1)).copied().unwrap_or(Item::Close)
    }
}
