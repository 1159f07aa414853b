//! The companion's shell and its apps, on glass of every shape, with no hardware under them.

mod apps;
mod balls;
mod controls;
mod first_minutes;
mod layout;
mod mounting;
mod pairing;
mod toy;
