"""The process in which a port runs: ``python -m rparity.verify.port_process FOLDER``.

FOLDER holds request.json. It receives events.pickle as the port goes, so that what the port did is
known even if it never ends.
"""

import json
import os
import pickle
import sys
import threading
import traceback
import types
from pathlib import Path

from rparity.verify.port import Event, Port
from rparity.verify.watcher import Watcher


def main(folder: Path) -> None:
    request = json.loads((folder / "request.json").read_bytes())
    port = Port(Path(request["script"]), request["cells"])
    events = (folder / "events.pickle").open("wb", buffering=0)

    def emit(event: Event) -> None:
        events.write(pickle.dumps(event))

    watcher = Watcher(port, request["names"], emit)

    def time_out() -> None:
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        place = watcher.place((at.filename, at.lineno) for at in traceback.extract_stack(frame))
        emit(("error", f"{place}: {request['overdue']}"))
        os._exit(1)

    timer = threading.Timer(request["timeout"], time_out)
    timer.daemon = True
    timer.start()
    sys.argv = [str(port.path)]
    sys.path.insert(0, str(port.path.parent))
    sys.dont_write_bytecode = True
    sys.modules["__main__"] = module = types.ModuleType("__main__")
    watcher.run(vars(module))
    if request["is_scratch"]:  # nothing that it leaves unwritten matters, and tidying up takes time
        os._exit(0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
