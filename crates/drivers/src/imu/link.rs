//! Finding a sensor on the bus, and talking to it.

use embedded_hal_async::i2c::{Error, ErrorKind, I2c};
use tiltoy_base::Micros;
use tiltoy_wiring::ImuPart;

use super::{
    Event, bmi160, mpu6050, qmi8658,
    sensor::{Script, Sensor, Step},
};

/// The MPU6050 is asked first: its register 0 holds a trim that can look like a BMI160's ID.
static SENSORS: [&Sensor; 3] = [&mpu6050::SENSOR, &bmi160::SENSOR, &qmi8658::SENSOR];
/// How often [`Step::Await`] looks: about a millisecond's worth.
const LOOKS: usize = 10;

/// The bus failed, or the sensor is not as it should be.
pub struct Failed;

/// A sensor that has answered.
#[derive(Clone, Copy)]
pub struct Link {
    pub sensor: &'static Sensor,
    pub address: u8,
    pub id: u8,
}

impl Link {
    /// Tries every address. The error is the ID of a stranger, if one answered.
    pub async fn find(bus: &mut impl I2c, expected: ImuPart) -> Result<Self, Option<Event>> {
        let mut stranger = None;
        for sensor in SENSORS {
            for address in sensor.addresses {
                let mut reply = [0];
                let outcome = bus.write_read(address, &[sensor.id_register], &mut reply).await;
                let [id] = reply;
                match outcome.map_err(|error| error.kind()) {
                    Ok(()) if sensor.ids.contains(&id) => return Ok(Self { sensor, address, id }),
                    Ok(()) if stranger.is_none() || sensor.part == expected => {
                        stranger = Some(Event::WrongId { address, id });
                    }
                    Ok(()) | Err(ErrorKind::NoAcknowledge(_)) => {}
                    // On a stuck bus each further try would cost a time-out.
                    Err(_) => return Err(None),
                }
            }
        }
        Err(stranger)
    }

    pub async fn read(
        self,
        bus: &mut impl I2c,
        register: u8,
        bytes: &mut [u8],
    ) -> Result<(), Failed> {
        bus.write_read(self.address, &[register], bytes).await.or(Err(Failed))
    }

    async fn read_byte(self, bus: &mut impl I2c, register: u8) -> Result<u8, Failed> {
        let mut byte = [0];
        self.read(bus, register, &mut byte).await?;
        Ok(byte[0])
    }

    /// Runs a script to its end, or up to a wait, which it returns. `script` is left at the rest.
    pub async fn run(
        self,
        bus: &mut impl I2c,
        script: &mut Script,
    ) -> Result<Option<Micros>, Failed> {
        while let Some(&step) = script.split_off_first() {
            match step {
                Step::Wait(span) => return Ok(Some(span)),
                Step::Write(register, value) => {
                    bus.write(self.address, &[register, value]).await.or(Err(Failed))?;
                }
                Step::Expect(register, value) => self.expect(bus, register, 0xFF, value, 1).await?,
                Step::Await(register, bit) => self.expect(bus, register, bit, bit, LOOKS).await?,
            }
        }
        Ok(None)
    }

    /// Runs a script that has no wait, or none but its last step.
    pub async fn run_at_once(self, bus: &mut impl I2c, mut script: Script) -> Result<(), Failed> {
        self.run(bus, &mut script).await.map(drop)
    }

    async fn expect(
        self,
        bus: &mut impl I2c,
        register: u8,
        mask: u8,
        value: u8,
        looks: usize,
    ) -> Result<(), Failed> {
        for _ in 0..looks {
            if self.read_byte(bus, register).await? & mask == value {
                return Ok(());
            }
        }
        Err(Failed)
    }
}
