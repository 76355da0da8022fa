"""Install the pinned conda-forge packages into a folder: ``fetch_r.py PINS PREFIX``."""

import asyncio
import sys
from pathlib import Path

from rattler import Gateway, Platform, VirtualPackage, install, solve

CHANNELS = ["conda-forge"]
NO_DEPS = " --no-deps"


async def fetch(pins: Path, prefix: Path) -> None:
    lines = [line for line in pins.read_text().splitlines() if not line.startswith("#")]
    alone = [line.removesuffix(NO_DEPS) for line in lines if line.endswith(NO_DEPS)]
    together = [line for line in lines if not line.endswith(NO_DEPS)]
    gateway = Gateway()
    solved = await solve(
        CHANNELS, together, gateway=gateway, virtual_packages=VirtualPackage.detect()
    )
    # numpy is left to pip, so that the tests run on the build that users get.
    records = [record for record in solved if record.name.normalized != "numpy"]
    for spec in alone:
        found = await gateway.query(
            CHANNELS, [Platform.current(), "noarch"], [spec], recursive=False
        )
        builds = [record for subdir in found for record in subdir]
        records.append(max(builds, key=lambda record: record.build_number))
    await install(records, target_prefix=prefix, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    asyncio.run(fetch(Path(sys.argv[1]), Path(sys.argv[2])))
