/** A fake of a real companion's console, and of Web Bluetooth in front of it. */

const STATUS = { toy: "companion", mode: "game", score: 0, record: 4350, battery: null };
const COMMANDS = /^(mode (game|sandbox|eyes|liquid)|tilt \S+ \S+|shake|faces? .+)$/;

export class FakeToy {
  /** Every line that it was sent. */
  received = [];
  /** Lines that match get no reply. */
  ignores = /^$/;
  /** Lines that match get an error. */
  refuses = /^$/;
  #partLine = "";

  receive(bytes) {
    const lines = (this.#partLine + bytes).split("\n");
    this.#partLine = lines.pop();
    this.received.push(...lines);
    const answered = lines.filter((line) => !this.ignores.test(line));
    return { reply: Buffer.from(answered.map((line) => `${this.#replyTo(line)}\n`).join("")) };
  }

  #replyTo(line) {
    if (this.refuses.test(line)) return "error: no room";
    if (line === "status") return JSON.stringify(STATUS);
    return COMMANDS.test(line) ? "ok" : "error: unknown command";
  }
}

/** Runs in the page. `window.radio` lets a test hold up, fail or end a connection. */
function installWebBluetooth() {
  const PACKET_BYTES = 20;
  const uuid = (part) => `6e40000${part}-b5a3-f393-e0a9-e50e24dcca9e`;
  const radio = { connections: 0, connecting: null };
  window.radio = radio;
  const tx = Object.assign(new EventTarget(), {
    async startNotifications() {
      if (radio.isPairing) throw new DOMException("not authorized", "SecurityError");
      return tx;
    },
  });
  radio.deliver = (bytes) => {
    for (let at = 0; at < bytes.length; at += PACKET_BYTES) {
      tx.value = new DataView(Uint8Array.from(bytes.slice(at, at + PACKET_BYTES)).buffer);
      tx.dispatchEvent(new Event("characteristicvaluechanged"));
    }
  };

  let isWriting = false;
  const rx = {
    properties: { writeWithoutResponse: true },
    async writeValueWithoutResponse(bytes) {
      if (isWriting || bytes.length > PACKET_BYTES || !gatt.connected) {
        throw new DOMException("GATT operation failed", "NetworkError");
      }
      isWriting = true;
      const reply = await window.radioReceives([...bytes]);
      isWriting = false;
      radio.deliver(reply);
    },
  };
  const characteristics = { [uuid(2)]: rx, [uuid(3)]: tx };
  const services = { [uuid(1)]: { getCharacteristic: async (id) => characteristics[id] } };
  const gatt = {
    connected: false,
    async connect() {
      radio.connections += 1;
      await radio.connecting?.();
      gatt.connected = true;
      return gatt;
    },
    disconnect() {
      if (!gatt.connected) return;
      gatt.connected = false;
      device.dispatchEvent(new Event("gattserverdisconnected"));
    },
    getPrimaryService: async (id) => services[id],
  };
  radio.disconnect = gatt.disconnect;
  const device = Object.assign(new EventTarget(), { name: "tiltoy-1a2b", gatt });

  async function requestDevice({ filters, optionalServices }) {
    const isListed = filters.some(({ namePrefix }) => device.name.startsWith(namePrefix));
    if (radio.isCancelled || !isListed || !optionalServices.includes(uuid(1))) {
      throw new DOMException("User cancelled the requestDevice() chooser.", "NotFoundError");
    }
    return device;
  }
  Object.defineProperty(navigator, "bluetooth", { value: { requestDevice } });
}

/** Puts a toy behind the page's Web Bluetooth. */
export async function attachBluetooth(page, toy) {
  await page.exposeFunction("radioReceives", (bytes) => [...toy.receive(Buffer.from(bytes)).reply]);
  await page.addInitScript(installWebBluetooth);
}
