"""Reading the log without the service: backward from its end, onward as it grows, and whole to check the chain."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from bmcp.audit.files import GENESIS, Record, digest, lines_backward, log_files, parse

POLL_SECONDS = 0.1


class Reader:
    """`older` and `newer` meet at the moment the reader was made, with nothing lost or repeated."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._paths = log_files(folder)
        self._end = 0
        if self._paths:
            with self._paths[-1].open("rb") as file:
                size = file.seek(0, 2)
                self._end = size - len(next(lines_backward(file, size)))

    def older(self) -> Iterator[Record]:
        for path in reversed(self._paths):
            with suppress(FileNotFoundError), path.open("rb") as file:
                lines = lines_backward(file, self._end if path == self._paths[-1] else None)
                yield from filter(None, map(parse, lines))

    def newer(self) -> Iterator[Record | None]:
        """Records as they come, without end; None each time there are no more for now."""
        path, position = self._paths[-1] if self._paths else None, self._end
        # By name and not by order, since the numbers start again in a log that was deleted between two runs.
        visited = set(self._paths)
        while True:
            # Listed first: once another file exists, this one is complete.
            present = log_files(self._folder)
            visited.intersection_update(present)
            following = next((other for other in present if other not in visited), None)
            if path and path in visited:
                with suppress(FileNotFoundError), path.open("rb") as file:
                    file.seek(position)
                    while (line := file.readline()).endswith(b"\n"):
                        position += len(line)
                        yield parse(line)
            if following:
                path, position = following, 0
                visited.add(following)
            else:
                yield None
                time.sleep(POLL_SECONDS)


@dataclass
class Verdict:
    records: int = 0
    first_seq: int = 0
    cut_tail: bool = False
    fault: str | None = None
    losses: list[Record] = field(default_factory=list)  # `lost` records


def verify(folder: Path) -> Verdict:
    verdict = Verdict()
    paths = log_files(folder)
    seq, prev = 0, GENESIS
    for path in paths:
        with path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if path == paths[-1] and not line.endswith(b"\n"):
                    verdict.cut_tail = True
                    break
                record = parse(line)
                if record and not verdict.records:
                    # Retention removes whole files, so the oldest one left starts where its name says.
                    seq = verdict.first_seq = int(paths[0].stem.partition("-")[2])
                    prev = GENESIS if seq == 1 else record["prev"]
                if record and record["event"] == "lost":
                    # It explains a gap before it, and what follows can still be checked.
                    verdict.losses.append(record)
                    seq, prev = record["seq"], record["prev"]
                if fault := _fault(record, seq, prev):
                    verdict.fault = f"{path.name}, line {number}: {fault}"
                    return verdict
                seq, prev = seq + 1, digest(line)
                verdict.records += 1
    return verdict


def _fault(record: Record | None, seq: int, prev: str) -> str | None:
    if record is None:
        return "this line is not a record"
    if record["seq"] != seq:
        return f"record {seq} should be here, not record {record['seq']}"
    if record["prev"] != prev:
        return "the line before this one was changed"
    return None
