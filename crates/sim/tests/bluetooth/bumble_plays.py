"""Google's Bumble plays with the real Bluetooth service, on two of its virtual controllers.

Usage: bumble_plays.py PATH_OF_THE_virtual_toy_EXAMPLE
"""

import asyncio
import contextlib
import json
import secrets
import socket
import sys
import unittest

from bumble import hci
from bumble.att import ATT_Error, ErrorCode
from bumble.controller import Controller
from bumble.core import UUID, AdvertisingData, ProtocolError
from bumble.device import Device, Peer
from bumble.host import Host
from bumble.keys import MemoryKeyStore
from bumble.link import LocalLink
from bumble.pairing import PairingConfig, PairingDelegate
from bumble.transport.common import AsyncPipeSink
from bumble.transport.tcp_server import open_tcp_server_transport_with_socket

VIRTUAL_TOY = sys.argv.pop(1)
SERVICE, TO_TOY, FROM_TOY = (UUID(f"6E40000{n}-B5A3-F393-E0A9-E50E24DCCA9E") for n in (1, 2, 3))
TIMEOUT_S = 20
IoCapability = PairingDelegate.IoCapability
PHONE_ADDRESS = "F0:F1:F2:F3:F4:F5"
STRANGER_ADDRESS = "E0:E1:E2:E3:E4:E5"
ACCEPT = "touch = [232, 140]"
REJECT = "touch = [88, 140]"


async def line_with(reader, *starts):
    async with asyncio.timeout(TIMEOUT_S):
        while True:
            received = await reader.readline()
            line = received.decode().strip()
            if line.startswith(starts):
                return line
            assert not reader.at_eof()


class ToyController(Controller):
    """Counts requests for random numbers, which the toy must take from its own source."""

    random_requests = 0

    def hold_packets(self):
        """Keeps packets from the toy, as a long frame would."""
        self.held = []
        self.send_hci_packet = self.held.append

    def release_packets(self):
        del self.send_hci_packet
        self.host.on_packet(b"".join(map(bytes, self.held)))

    def on_hci_le_rand_command(self, command):
        self.random_requests += 1
        return super().on_hci_le_rand_command(command)

    def on_hci_command(self, command):
        """Bumble never answers a command that it lacks, where a real controller refuses it."""
        self.send_hci_packet(
            hci.HCI_Command_Complete_Event(
                num_hci_command_packets=1,
                command_opcode=command.op_code,
                return_parameters=hci.HCI_StatusReturnParameters(
                    hci.HCI_ErrorCode.UNKNOWN_HCI_COMMAND_ERROR
                ),
            )
        )


class Phone(PairingDelegate):
    """A device whose user agrees to every code."""

    async def start(self, link, address):
        self.io_capability = IoCapability.DISPLAY_OUTPUT_AND_YES_NO_INPUT
        self.codes = asyncio.Queue()
        controller = Controller(address, link=link)
        host = Host(controller, AsyncPipeSink(controller))
        self.device = Device(address=hci.Address(address), host=host)
        self.device.keystore = MemoryKeyStore()
        self.device.irk = secrets.token_bytes(16)
        self.device.pairing_config_factory = lambda _: PairingConfig(
            delegate=self, identity_address_type=PairingConfig.AddressType.RANDOM
        )
        await self.device.power_on()
        return self

    async def compare_numbers(self, number, digits):
        self.codes.put_nowait(f"{number:06}")
        return True

    async def change_private_address(self):
        # Bumble's own update_rpa gives the controller the previous address.
        address = hci.Address.generate_private_address(self.device.irk)
        await self.device.send_sync_command(
            hci.HCI_LE_Set_Random_Address_Command(random_address=address)
        )
        self.device.random_address = address


class Keyboard(PairingDelegate):
    """A device whose user never types the code that it asks for."""

    async def get_number(self):
        await asyncio.Event().wait()


class Remote:
    """One connection from a phone."""

    def __init__(self, connection):
        self.connection = connection
        self.dropped = asyncio.Event()
        self.lines = asyncio.StreamReader()
        self.longest = 0
        self.mtu = 23
        connection.on("disconnection", lambda _: self.dropped.set())

    async def discover(self, mtu=23):
        peer = Peer(self.connection)
        if mtu > self.mtu:
            self.mtu = await peer.request_mtu(mtu)
        [service] = await peer.discover_service(SERVICE)
        await service.discover_characteristics()
        [self.to_toy] = service.get_characteristics_by_uuid(TO_TOY)
        [self.from_toy] = service.get_characteristics_by_uuid(FROM_TOY)

    async def open(self, mtu=23):
        await self.discover(mtu)
        await self.from_toy.subscribe(self.notified)
        assert await line_with(self.lines, "") == "remote: accepted"
        return self

    def start_pairing(self):
        async def pair():
            with contextlib.suppress(ProtocolError, asyncio.CancelledError):
                await self.connection.pair()

        self.pairing = asyncio.create_task(pair())

    async def until_dropped(self):
        # Well inside the time after which the toy drops any remote that has proved nothing.
        await asyncio.wait_for(self.dropped.wait(), 8)

    def notified(self, data):
        self.longest = max(self.longest, len(data))
        self.lines.feed_data(data)

    async def write(self, text, with_response=True):
        data = text.encode()
        room = self.mtu - 3
        for start in range(0, len(data), room):
            await self.to_toy.write_value(data[start : start + room], with_response)

    async def reply(self):
        return await line_with(self.lines, "ok", "error", "{")

    async def ask(self, line):
        await self.write(line + "\n")
        return await self.reply()


class Bluetooth(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self):
        asyncio.get_running_loop().set_debug(False)
        self.link = LocalLink()
        listener = socket.create_server(("127.0.0.1", 0))
        transport = await open_tcp_server_transport_with_socket(listener)
        self.addAsyncCleanup(transport.close)
        self.addCleanup(listener.close)
        self.controller = ToyController("toy", transport.source, transport.sink, self.link)
        self.phone = await Phone().start(self.link, PHONE_ADDRESS)
        pipe = asyncio.subprocess.PIPE
        port = str(listener.getsockname()[1])
        self.toy = await asyncio.create_subprocess_exec(VIRTUAL_TOY, port, stdin=pipe, stdout=pipe)
        await line_with(self.toy.stdout, "display:")

    async def asyncTearDown(self):
        await self.toy.communicate(b"")
        self.assertEqual(self.toy.returncode, 0)
        self.assertEqual(self.controller.random_requests, 0)

    def at_toy(self, step):
        self.toy.stdin.write(f"{step}\n".encode())

    async def usb(self, line):
        self.at_toy(f'console = "{line}"')
        return await line_with(self.toy.stdout, "ok", "error", "{")

    async def restart(self):
        await asyncio.sleep(1)  # What has stood for a second is saved.
        self.at_toy("power = false")
        await asyncio.sleep(0.5)
        self.at_toy("power = true")
        await line_with(self.toy.stdout, "display:")

    async def scan(self, seconds):
        found = asyncio.Queue()
        self.phone.device.on("advertisement", found.put_nowait)
        await self.phone.device.start_scanning(active=False)
        try:
            return await asyncio.wait_for(found.get(), seconds)
        except TimeoutError:
            return None
        finally:
            await self.phone.device.stop_scanning()

    async def connect(self, phone):
        advertisement = await self.scan(TIMEOUT_S)
        self.assertEqual(advertisement.data.get(AdvertisingData.COMPLETE_LOCAL_NAME), "tiltoy")
        return Remote(await phone.device.connect(advertisement.address, timeout=TIMEOUT_S))

    async def ask_to_pair(self, phone):
        self.assertEqual(await self.usb("radio on"), "ok")
        remote = await self.connect(phone)
        remote.start_pairing()
        question = await line_with(self.toy.stdout, "remote: waiting")
        self.assertEqual(question.split()[-1], await asyncio.wait_for(phone.codes.get(), TIMEOUT_S))
        await asyncio.sleep(1)  # The question ignores presses until it has been read.
        return remote

    async def pair(self, phone, mtu=23, answer=ACCEPT):
        remote = await self.ask_to_pair(phone)
        self.at_toy(answer)
        await asyncio.wait_for(remote.pairing, TIMEOUT_S)
        return await remote.open(mtu)

    async def pair_and_leave(self, phone):
        remote = await self.pair(phone)
        await remote.connection.disconnect()

    async def reconnect(self, phone):
        remote = await self.connect(phone)
        await asyncio.wait_for(remote.connection.encrypt(), TIMEOUT_S)
        return await remote.open()

    async def assert_turned_away(self, remote, reason):
        self.assertIn(reason, await line_with(self.toy.stdout, "remote: turned", "remote: waiting"))
        await remote.until_dropped()

    async def test_silent_until_switched_on_in_the_menu_and_then_as_it_was_left(self):
        self.assertIsNone(await self.scan(1))
        for step in ('menu = "bluetooth"', 'menu = "close"'):
            self.at_toy(step)
            await asyncio.sleep(0.4)
        self.assertIsNotNone(await self.scan(TIMEOUT_S))
        remote = await self.pair(self.phone)
        await self.usb("radio off")
        await remote.until_dropped()
        await self.restart()
        self.assertIsNone(await self.scan(1))

    async def test_a_paired_remote_returns_after_a_restart_with_a_new_private_address(self):
        await self.phone.change_private_address()
        await self.pair_and_leave(self.phone)
        for _ in range(2):
            await self.restart()
            await self.phone.change_private_address()
            remote = await self.reconnect(self.phone)
            self.assertEqual(json.loads(await remote.ask("status"))["radio"], "connected")
            await remote.connection.disconnect()

    async def test_a_request_to_pair_that_arrives_with_the_connection_is_remembered(self):
        await self.usb("radio on")
        advertisement = await self.scan(TIMEOUT_S)
        self.controller.hold_packets()
        remote = Remote(await self.phone.device.connect(advertisement.address, timeout=TIMEOUT_S))
        remote.start_pairing()
        await asyncio.sleep(0.2)
        self.controller.release_packets()
        await line_with(self.toy.stdout, "remote: waiting")
        self.assertEqual(await self.usb("accept"), "ok")
        await asyncio.wait_for(remote.pairing, TIMEOUT_S)
        await (await remote.open()).connection.disconnect()
        self.assertEqual(await (await self.reconnect(self.phone)).ask("shake"), "ok")

    async def test_an_unconfirmed_remote_can_do_nothing_and_cannot_ask_twice(self):
        remote = await self.ask_to_pair(self.phone)
        await remote.discover()
        for attempt in (remote.from_toy.subscribe(remote.notified), remote.write("accept\n")):
            with self.assertRaises(ATT_Error) as refusal:
                await attempt
            self.assertEqual(refusal.exception.error_code, ErrorCode.INSUFFICIENT_AUTHENTICATION)
        await remote.write("mode eyes\n", with_response=False)
        await asyncio.sleep(0.2)
        status = json.loads(await self.usb("status"))
        self.assertEqual((status["mode"], status["radio"]), ("sandbox", "asking"))
        self.at_toy(REJECT)
        await remote.until_dropped()
        await self.assert_turned_away(await self.connect(self.phone), "not paired")

    async def test_a_stranger_is_turned_away_with_no_question(self):
        await self.pair_and_leave(self.phone)
        stranger = await Phone().start(self.link, STRANGER_ADDRESS)
        await self.assert_turned_away(await self.connect(stranger), "not paired")
        await self.restart()
        await self.assert_turned_away(await self.connect(stranger), "not paired")
        self.assertEqual(await (await self.reconnect(self.phone)).ask("shake"), "ok")

    async def test_pairing_with_no_code_to_compare_is_refused_and_spoils_no_keys(self):
        await self.pair_and_leave(self.phone)
        await self.usb("radio on")
        device = self.phone.device
        keys, config = device.keystore, device.pairing_config_factory
        for sc, io in (
            (False, IoCapability.DISPLAY_OUTPUT_AND_YES_NO_INPUT),
            (True, IoCapability.NO_OUTPUT_NO_INPUT),
            (True, IoCapability.KEYBOARD_INPUT_ONLY),
        ):
            device.keystore = MemoryKeyStore()
            weaker = PairingConfig(sc=sc, delegate=Keyboard(io))
            device.pairing_config_factory = lambda _, weaker=weaker: weaker
            remote = await self.connect(self.phone)
            remote.start_pairing()
            await self.assert_turned_away(remote, "failed")
        device.keystore, device.pairing_config_factory = keys, config
        self.assertEqual(await (await self.reconnect(self.phone)).ask("shake"), "ok")

    async def test_a_forgotten_remote_is_dropped_and_stays_out_until_it_pairs_again(self):
        remote = await self.pair(self.phone)
        for command in ("radio forget", "erase"):
            self.assertRegex(await remote.ask(command), "^error: only at the toy")
        self.assertEqual(await self.usb("radio forget"), "ok")
        await remote.until_dropped()
        await self.assert_turned_away(await self.connect(self.phone), "not paired")
        await self.restart()
        await self.assert_turned_away(await self.connect(self.phone), "not paired")
        self.assertEqual(await (await self.pair(self.phone)).ask("shake"), "ok")

    async def play(self, mtu):
        remote = await self.pair(self.phone, mtu)
        self.assertEqual(await remote.ask("tilt -0.707106781 0.707106781"), "ok")
        self.assertEqual(await remote.ask("face love"), "ok")
        self.assertRegex(await remote.ask("x" * 300), "^error: line is longer")
        self.assertRegex(await remote.ask("radio off"), "^error")
        self.assertRegex(await remote.ask("help"), "^ok help; .*; erase$")
        self.assertEqual(await remote.ask("stream on"), "ok")
        for _ in range(50):
            self.assertEqual(len((await line_with(remote.lines, "motion")).split()), 8)
        await remote.write("status\n" * 100, with_response=True)
        statuses = [json.loads(await remote.reply()) for _ in range(100)]
        self.assertEqual((statuses[-1]["expression"], statuses[-1]["radio"]), ("love", "connected"))
        self.assertGreaterEqual(min(status["fps"] for status in statuses), 58)
        self.assertEqual(remote.longest, remote.mtu - 3)

    async def test_plays_at_the_smallest_mtu(self):
        await self.play(23)

    async def test_plays_at_a_large_mtu(self):
        await self.play(517)

    async def test_a_pause_ends_a_line_unless_its_last_write_may_be_one_of_several(self):
        remote = await self.pair(self.phone, 517)
        await remote.write("mode eyes")
        self.assertEqual(await asyncio.wait_for(remote.reply(), 3), "ok")
        for first_part in ("mode".ljust(20), "mode".ljust(remote.mtu - 3)):
            await remote.write(first_part)
            await asyncio.sleep(1)
            self.assertEqual(await remote.ask("game"), "ok")

    async def test_only_a_paired_remote_is_asked_for_security(self):
        requests = []
        self.phone.device.on(
            "connection", lambda connection: connection.on("security_request", requests.append)
        )
        await self.usb("radio on")
        remote = await self.connect(self.phone)
        await asyncio.sleep(1)
        self.assertEqual(requests, [])
        await remote.connection.disconnect()
        await self.pair_and_leave(self.phone)
        await self.connect(self.phone)
        await asyncio.sleep(1)
        self.assertEqual(len(requests), 1)

    async def test_a_link_dropped_in_mid_line_leaves_nothing_to_the_next_remote(self):
        first = await self.pair(self.phone)
        await first.ask("stream on")
        await first.write("mode".ljust(20), with_response=False)
        await asyncio.sleep(0.2)
        await first.connection.disconnect()
        other_phone = await Phone().start(self.link, STRANGER_ADDRESS)
        second = await self.pair(other_phone, answer='console = "accept"')
        self.assertRegex(await second.ask("eyes"), "^error: unknown command")
        self.assertEqual(json.loads(await second.ask("status"))["mode"], "sandbox")


if __name__ == "__main__":
    unittest.main()
