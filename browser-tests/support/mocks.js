/** Stand-ins for real devices. Each function runs in the page, before the page's own scripts. */

/** A companion behind Web Bluetooth and Web Serial. `toy.heard` has every line that it was sent. */
export function mockToy() {
  const UART = (part) => `6e40000${part}-b5a3-f393-e0a9-e50e24dcca9e`;
  const toy = (window.toy = { heard: [], isAccepted: false });
  let partLine = "";
  function receive(bytes) {
    const lines = (partLine + new TextDecoder().decode(bytes)).split("\n");
    partLine = lines.pop();
    for (const line of lines) {
      toy.heard.push(line);
      if (!toy.isAccepted) toy.print("error: not accepted at the toy yet");
      else toy.print(line === "status" ? '{"toy":"companion","mode":"game","score":0,"record":4350,"battery":null}' : "ok");
    }
  }
  const printInPieces = (send) => (line) => {
    const bytes = new TextEncoder().encode(`${line}\n`);
    for (let at = 0; at < bytes.length; at += 20) send(bytes.slice(at, at + 20));
  };

  let isWriting = false;
  const rx = {
    properties: { writeWithoutResponse: true },
    async writeValueWithoutResponse(bytes) {
      if (isWriting || bytes.length > 20) throw new DOMException("GATT operation failed", "NetworkError");
      isWriting = true;
      await new Promise((resolve) => setTimeout(resolve, 15));
      isWriting = false;
      receive(bytes);
    },
  };
  const tx = Object.assign(new EventTarget(), {
    async startNotifications() {
      toy.print = printInPieces((bytes) => {
        tx.value = new DataView(bytes.buffer);
        tx.dispatchEvent(new Event("characteristicvaluechanged"));
      });
    },
  });
  const device = Object.assign(new EventTarget(), { name: "tiltoy-1a2b" });
  const services = { [UART(1)]: { getCharacteristic: async (id) => ({ [UART(2)]: rx, [UART(3)]: tx })[id] } };
  device.gatt = {
    connect: async () => device.gatt,
    disconnect: (toy.hangUp = () => device.dispatchEvent(new Event("gattserverdisconnected"))),
    getPrimaryService: async (id) => services[id],
  };
  async function requestDevice({ filters, optionalServices }) {
    const fits = filters.some(({ namePrefix }) => device.name.startsWith(namePrefix)) && optionalServices.includes(UART(1));
    if (!fits) throw new DOMException("No device", "NotFoundError");
    return device;
  }

  const port = {
    async open() {
      toy.isAccepted = toy.isOpen = true;
      port.readable = new ReadableStream({ start: (stream) => void (toy.print = printInPieces((bytes) => stream.enqueue(bytes))) });
      port.writable = new WritableStream({ write: receive });
    },
    async close() {
      if (port.readable.locked || port.writable.locked) throw new TypeError("a stream is locked");
      toy.isOpen = false;
    },
  };
  Object.defineProperty(navigator, "bluetooth", { value: { requestDevice } });
  Object.defineProperty(navigator, "serial", { value: { requestPort: async () => port } });
}

/**
 * An ESP32-C3's boot loader behind Web Serial, after Espressif's "Serial Protocol" for esptool.
 * `chip.commands` has the code of every command, and `chip.writes` each stretch of flash written.
 */
export function mockBootLoader() {
  const [END, ESCAPE] = [0xc0, 0xdb];
  const [MEM_END, SYNC, READ_REG, DEFLATE_BEGIN, DEFLATE_DATA] = [0x06, 0x08, 0x0a, 0x10, 0x11];
  const [MAGIC_REGISTER, C3_MAGIC] = [0x40001000, 0x1b31506f];
  const chip = (window.chip = { commands: [], writes: [] });
  let output;
  const send = (bytes) => output.enqueue(Uint8Array.of(END, ...bytes, END));

  function obey(packet) {
    const [code, word] = [packet[1], (index) => new DataView(packet.buffer).getUint32(8 + 4 * index, true)];
    const value = code === SYNC ? 1 : code === READ_REG && word(0) === MAGIC_REGISTER ? C3_MAGIC : 0;
    chip.commands.push(code);
    if (code === DEFLATE_BEGIN) chip.writes.push({ offset: word(3), size: word(0), deflated: [] });
    if (code === DEFLATE_DATA) chip.writes.at(-1).deflated.push(...packet.slice(24));
    const reply = [1, code, 2, 0, ...new Uint8Array(Uint32Array.of(value).buffer), 0, 0];
    for (let count = code === SYNC ? 8 : 1; count > 0; count--) send(reply);
    if (code === MEM_END) send(new TextEncoder().encode("OHAI"));
  }

  let [packet, isEscaped] = [[], false];
  function receive(bytes) {
    for (const byte of bytes) {
      if (byte === END && packet.length > 0) obey(Uint8Array.from(packet));
      if (byte === END) packet = [];
      else if (byte !== ESCAPE) packet.push(isEscaped ? (byte === 0xdc ? END : ESCAPE) : byte);
      isEscaped = byte === ESCAPE;
    }
  }
  const port = {
    getInfo: () => ({ usbVendorId: 0x303a, usbProductId: 0x1001 }),
    setSignals: async () => {},
    async open() {
      port.readable = new ReadableStream({ start: (stream) => void (output = stream) });
      port.writable = new WritableStream({ write: receive });
    },
    close: async () => void (port.readable = port.writable = null),
  };
  Object.defineProperty(navigator, "serial", { value: { requestPort: async () => port } });
}

/** Safari on an iPhone: silent until allowed from a tap, and with acceleration negated. */
export function mockIphoneMotion(answer) {
  window.phoneUp = [0, 1, 0];
  DeviceMotionEvent.requestPermission = async () => {
    if (!navigator.userActivation.isActive) throw new DOMException("needs a tap", "NotAllowedError");
    const report = () => {
      const [x, y, z] = window.phoneUp.map((part) => -9.81 * part);
      dispatchEvent(new DeviceMotionEvent("devicemotion", { accelerationIncludingGravity: { x, y, z }, rotationRate: { alpha: 0, beta: 0, gamma: 0 } }));
    };
    if (answer === "granted") setInterval(report, 16);
    return answer;
  };
}

/** A browser with none of the interfaces to devices. */
export function removeInterfaces() {
  delete Navigator.prototype.serial;
  delete Navigator.prototype.bluetooth;
  delete window.DeviceMotionEvent;
}
