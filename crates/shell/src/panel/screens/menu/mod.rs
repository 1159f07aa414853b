//! The menu behind the gear: the modes, the settings and some tools.

mod draw;
mod items;
mod layout;

pub use items::Item;
use items::Menu;
use tiltoy_apps::sound::Cue;
use tiltoy_paint::Scene;

use super::{
    CalibrateScreen, CheckScreen, Input, MenuMove, Next, OrientScreen, Question, QuestionScreen,
    Screen,
};
use crate::panel::{controls::Action, toy_state::ToyState};

pub struct MenuScreen {
    /// It says which page is up.
    marked: Item,
    /// Which way a percentage is next stepped.
    is_rising: bool,
}

impl MenuScreen {
    pub fn new(toy: &ToyState) -> Self {
        Self::at(Item::Mode(toy.host.mode()))
    }

    pub fn at(marked: Item) -> Self {
        Self { marked, is_rising: false }
    }

    fn choose(&mut self, item: Item, input: &Input, toy: &mut ToyState) -> Next {
        if input.is_from_radio && item.needs_owner() {
            return Next::Stay;
        }
        self.marked = item;
        toy.host.context_mut().sounds.play(Cue::Click);
        let now = toy.now;
        let ask = |question| Next::open(QuestionScreen::new(question, now));
        let has_points_at_stake = toy.host.app().score() > 0 && !toy.host.is_over();
        match item {
            Item::Mode(mode) if mode != toy.host.mode() && has_points_at_stake => {
                ask(Question::EndGame { chosen: mode })
            }
            Item::Mode(mode) => {
                toy.choose_mode(mode);
                Next::Back
            }
            Item::Setting(setting) => {
                toy.host.step(setting, &mut self.is_rising);
                Next::Stay
            }
            Item::Radio => {
                toy.pairing.switch_radio(now, toy.vitals.has_radio && !toy.pairing.is_radio_on());
                Next::Stay
            }
            Item::ForgetRemotes => ask(Question::ForgetRemotes),
            Item::Calibrate => Next::open(CalibrateScreen::new(toy)),
            Item::Orient => Next::open(OrientScreen::new(toy)),
            Item::Check => Next::open(CheckScreen),
            Item::ResetRecord => ask(Question::ResetRecord(toy.host.scored_mode())),
            Item::Erase => ask(Question::Erase),
            Item::Close => Next::Back,
        }
    }
}

impl Screen for MenuScreen {
    fn name(&self) -> &'static str {
        "menu"
    }

    fn update(&mut self, input: &Input, toy: &mut ToyState) -> Next {
        if toy.take_press_on_gear() || toy.controls.is_abandoned(toy.now) {
            return Next::Back;
        }
        let menu = Menu::of(toy);
        if let Some(at) = toy.take_press() {
            let hud = &toy.context().hud;
            if layout::pager(hud).contains(at) {
                self.marked = menu.first_on_next_page(hud, self.marked);
            } else if let Some(item) = menu.item_at(hud, self.marked, at) {
                return self.choose(item, input, toy);
            }
        }
        match input.action {
            // A knock moves the mark too, since a toy with a wrong mounting may not feel a lean.
            Some(Action::Tap | Action::Knock | Action::LeanRight) => {
                self.marked = menu.after(self.marked);
            }
            Some(Action::LeanLeft) => self.marked = menu.before(self.marked),
            Some(Action::Hold | Action::Shake) => return self.choose(self.marked, input, toy),
            Some(Action::DoubleFlip) => return Next::Back,
            None => {}
        }
        Next::Stay
    }

    fn draw(&self, toy: &ToyState, scene: &mut Scene) {
        Menu::of(toy).draw(toy, self.marked, scene);
        toy.draw_spectator(scene);
    }

    fn next_move_to(&self, caption: &str, toy: &ToyState) -> MenuMove {
        let menu = Menu::of(toy);
        let hud = &toy.context().hud;
        let mut items = menu.items.iter().copied().chain([Item::Close]);
        let Some(wanted) = items.find(|item| item.has_caption(caption)) else {
            return MenuMove::NotFound;
        };
        let tile = menu.tiles(hud, self.marked).into_iter().find(|&(item, _)| item == wanted);
        let gear = (wanted == Item::Close).then(|| hud.gear.to_vec2());
        let place = tile.map(|(_, tile)| tile.centre).or(gear);
        let at = place.unwrap_or(layout::pager(hud).centre);
        MenuMove::to_tile(toy, at, wanted == self.marked, place.is_some())
    }
}
