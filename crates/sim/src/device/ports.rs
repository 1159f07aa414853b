//! The toy's two consoles.

use std::{cell::RefCell, io::Read, rc::Rc};

use tiltoy_core::Serial;
use tiltoy_runtime::console::{Access, Connection, Radio};
use tiltoy_shell::Bond;

use super::Probe;

pub struct Usb(pub Rc<RefCell<Probe>>);

impl Serial for Usb {
    fn receive(&mut self, buffer: &mut [u8]) -> usize {
        self.0.borrow_mut().typed.read(buffer).unwrap_or_default()
    }

    fn send(&mut self, bytes: &[u8]) -> usize {
        self.0.borrow_mut().printed.extend(bytes);
        bytes.len()
    }
}

/// The radio that has been fitted, or else the modelled one.
pub struct RadioSocket(pub Rc<RefCell<Probe>>);

impl RadioSocket {
    fn with<T>(&self, action: impl FnOnce(&mut dyn Radio) -> T) -> T {
        let probe = &mut *self.0.borrow_mut();
        action(probe.radio.as_deref_mut().unwrap_or(&mut probe.modelled_radio))
    }
}

/// The radio loses its power, and all that it knew, with the processor.
impl Drop for RadioSocket {
    fn drop(&mut self) {
        self.switch(false);
        self.set_access(Access::default());
        self.take_bond();
    }
}

impl Serial for RadioSocket {
    fn receive(&mut self, buffer: &mut [u8]) -> usize {
        self.with(|radio| radio.receive(buffer))
    }

    fn send(&mut self, bytes: &[u8]) -> usize {
        self.with(|radio| radio.send(bytes))
    }
}

impl Radio for RadioSocket {
    fn is_fitted(&self) -> bool {
        self.with(|radio| radio.is_fitted())
    }

    fn switch(&mut self, on: bool) {
        self.with(|radio| radio.switch(on));
    }

    fn set_access(&mut self, access: Access) {
        self.with(|radio| radio.set_access(access));
    }

    fn connection(&mut self) -> Option<Connection> {
        self.with(|radio| radio.connection())
    }

    fn confirm(&mut self) {
        self.with(|radio| radio.confirm());
    }

    fn take_bond(&mut self) -> Option<Bond> {
        self.with(|radio| radio.take_bond())
    }

    fn hang_up(&mut self) {
        self.with(|radio| radio.hang_up());
    }
}
