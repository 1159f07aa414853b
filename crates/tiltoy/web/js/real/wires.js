/** Byte streams to a real toy, over Web Bluetooth and Web Serial. */

/** @import { Bytes } from "../link.js" */

/**
 * @typedef {{ name: string, write: (bytes: Bytes) => Promise<void>, close: () => void }} Wire
 * @typedef {(receive: (bytes: AllowSharedBufferSource) => void, ended: () => void) => Promise<Wire>} Opener
 */

// The Nordic UART service, and its characteristics as the toy names them.
const UART = "6e400001-b5a3-f393-e0a9-e50e24dcca9e";
const RX = "6e400002-b5a3-f393-e0a9-e50e24dcca9e";
const TX = "6e400003-b5a3-f393-e0a9-e50e24dcca9e";
/** What the smallest MTU carries. A page cannot ask for the real one. */
const WRITE_BYTES = 20;

/** @type {Opener} */
export async function openBluetooth(receive, ended) {
  const device = await navigator.bluetooth.requestDevice({ filters: [{ namePrefix: "tiltoy" }], optionalServices: [UART] });
  if (!device.gatt) throw new Error("That device offers no services.");
  const server = await device.gatt.connect();
  try {
    const service = await server.getPrimaryService(UART);
    const [rx, tx] = [await service.getCharacteristic(RX), await service.getCharacteristic(TX)];
    const hear = () => tx.value && receive(tx.value);
    tx.addEventListener("characteristicvaluechanged", hear);
    await tx.startNotifications();
    device.addEventListener("gattserverdisconnected", () => {
      tx.removeEventListener("characteristicvaluechanged", hear);
      ended();
    }, { once: true });
    return {
      name: device.name ?? "the toy",
      close: () => server.disconnect(),
      async write(bytes) {
        for (let start = 0; start < bytes.length; start += WRITE_BYTES) {
          const piece = bytes.slice(start, start + WRITE_BYTES);
          await (rx.properties.writeWithoutResponse ? rx.writeValueWithoutResponse(piece) : rx.writeValueWithResponse(piece));
        }
      },
    };
  } catch (error) {
    server.disconnect();
    throw error;
  }
}

/** @type {Opener} */
export async function openSerial(receive, ended) {
  const port = await navigator.serial.requestPort();
  await port.open({ baudRate: 115_200 });
  if (!port.readable || !port.writable) throw new Error("That port closed at once.");
  const [reader, writer] = [port.readable.getReader(), port.writable.getWriter()];
  async function listen() {
    try {
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) receive(chunk.value);
    } finally {
      reader.releaseLock();
      writer.releaseLock();
      await port.close();
    }
  }
  listen().then(ended, ended);
  return { name: "the toy", write: (bytes) => writer.write(bytes), close: () => void reader.cancel().catch(ended) };
}

/**
 * What to say if this browser lacks an interface; otherwise nothing.
 * @param {"bluetooth" | "serial"} name
 */
export function lackOf(name) {
  if (navigator[name]) return "";
  const title = name === "serial" ? "Web Serial" : "Web Bluetooth";
  if (!isSecureContext) return `Browsers give ${title} only to pages that come over HTTPS.`;
  return `This browser has no ${title}. Try Chrome or Edge on a computer${name === "serial" ? "" : " or on Android"}.`;
}
