"""Turns a companion into a build light. Needs `pip install pyserial`.

Usage: python3 build_light.py PORT COMMAND...

The face thinks while the command runs, and then shows whether it passed. It stays so until you
acknowledge it by touching or knocking on the toy, or by pressing its button.
"""

import re
import subprocess
import sys

import serial

ACKNOWLEDGEMENTS = ("event touch", "event tapped", "event button")


def read_line(toy: serial.Serial) -> str:
    return toy.readline().decode(errors="replace")


def send(toy: serial.Serial, *commands: str) -> None:
    for command in commands:
        # The toy would take a line break for the start of another command, and obey a backspace.
        line = re.sub(r"[\x00-\x1f\x7f]", " ", command)
        toy.write(f"{line}\n".encode())
        reply = ""
        while not reply.startswith(("ok", "error")):
            reply = read_line(toy)
        if reply.startswith("error"):
            sys.exit(f"{command}: {reply}")


def wait_until_started(toy: serial.Serial) -> None:
    """Opening the port may restart the toy, which hears nothing until it has started."""
    toy.timeout = 0.3
    for _ in range(20):
        toy.write(b"\nstatus\n")
        if any(line.startswith(b'{"toy"') for line in toy.readlines()):
            toy.timeout = None
            return
    sys.exit("no toy answers on that port")


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    port, *build = sys.argv[1:]
    with serial.Serial(port, 115_200) as toy:
        wait_until_started(toy)
        send(toy, "face thinking", "tint #FFC83A")
        status = subprocess.run(build, check=False).returncode
        if status == 0:
            send(toy, "face happy", "tint #58E065", "say It passed!")
        else:
            send(toy, "face crying", "tint #FF4A55", "say It failed.")
        send(toy, "events on")
        while not read_line(toy).startswith(ACKNOWLEDGEMENTS):
            pass
        send(toy, "events off", "tint off", "face auto")
    return status


if __name__ == "__main__":
    sys.exit(main())
