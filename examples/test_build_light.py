"""Runs the build light against a simulated toy, over a pseudo-terminal.

Usage: python3 test_build_light.py TILTOY
"""

import os
import pty
import subprocess
import sys
import tempfile
import threading
import tty
from pathlib import Path
from unittest.mock import Mock

import build_light

# A finger comes every 2 s, so that one follows the result however slow this computer is.
SCENARIO = "".join(f"[[at]]\nt = {t}\ntouch = [160, 120]\n" for t in range(2, 120, 2))


def relay(source, sink, transcript):
    try:
        for line in source:
            transcript.append(line.decode().strip())
            sink.write(line)
            sink.flush()
    except OSError:
        pass  # The other end has closed.


def run_light(tiltoy, scenario, build_status):
    near_end, far_end = pty.openpty()
    tty.setraw(far_end)
    command = [tiltoy, "remote", "--simulate", scenario]
    toy = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    transcript = []
    from_light = os.fdopen(near_end, "rb", closefd=False)
    to_light = os.fdopen(near_end, "wb", closefd=False)
    for ends in [(from_light, toy.stdin), (toy.stdout, to_light)]:
        threading.Thread(target=relay, args=(*ends, transcript), daemon=True).start()
    build = [sys.executable, "-c", f"raise SystemExit({build_status})"]
    light = [sys.executable, Path(__file__).with_name("build_light.py"), os.ttyname(far_end)]
    try:
        status = subprocess.run(light + build, check=False, timeout=100).returncode
    finally:
        toy.kill()
        os.close(far_end)
    return status, transcript


def check_that_text_stays_text():
    toy = Mock(readline=lambda: b"ok\n")
    build_light.send(toy, "say one\r\nmode\bmaze")
    toy.write.assert_called_once_with(b"say one  mode maze\n")


def main():
    check_that_text_stays_text()
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder, "taps.toml")
        scenario.write_text(SCENARIO)
        for build_status, face in [(0, "face happy"), (3, "face crying")]:
            status, transcript = run_light(sys.argv[1], scenario, build_status)
            assert status == build_status, transcript
            assert not any(line.startswith("error") for line in transcript), transcript
            tap = next(i for i, line in enumerate(transcript) if line.startswith("event touch"))
            assert transcript.index(face) < tap < transcript.index("face auto"), transcript
    print("The build light shows both results, and waits for a tap")


if __name__ == "__main__":
    main()
