"""The `posgame` command."""

import os
import signal
import sys

from . import _native

# `serve` starts the command again for every request, so that skips all but the native module.
_AGAIN = (
    "import sys; sys.path.insert(0, sys.argv[1]); import _native; "
    "_native.main(['posgame', *sys.argv[2:]], [])"
)


def main() -> None:
    """Runs the command, and ends the process."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    again = [sys.executable, "-I", "-S", "-c", _AGAIN, os.path.dirname(_native.__file__)]
    _native.main(["posgame", *sys.argv[1:]], again)


def brain() -> None:
    """Runs `posgame gomocup`, under the kind of name that tournament managers look for."""
    sys.argv.insert(1, "gomocup")
    main()


if __name__ == "__main__":
    main()
