"""What an import did."""

from collections import Counter
from dataclasses import dataclass, field

from third_brain.exchange.importing.record import Skip
from third_brain.text import counted

MOST_FAULTS_LISTED = 1000


@dataclass
class Summary:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    missing_attachments: int = 0  # of records whose words were read
    faults: list[str] = field(default_factory=list)  # "place: reason" for each bad record or file
    remarks: list[str] = field(default_factory=list)  # guesses that the owner should know of
    indexed: tuple[int, int] | None = None  # done and total, once all is saved and is being made searchable
    _left_out: Counter[str] = field(default_factory=Counter)
    _first_left_out: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return ", ".join(f"{count:,} {name}" for name, count in self.counts().items())

    @property
    def has_failed(self) -> bool:
        """Something was wrong, and nothing was right."""
        return bool(self.faults) and not (self.added or self.updated or self.unchanged)

    def counts(self) -> dict[str, int]:
        return {"added": self.added, "updated": self.updated, "unchanged": self.unchanged, "skipped": self.skipped}

    def report(self) -> list[str]:
        """A line for each fault and remark, and one for each kind of thing that held no thought."""
        lines = [f"Skipped {fault}" for fault in self.faults]
        if unlisted := self.skipped - len(self.faults) - self._left_out.total():
            lines.append(f"Skipped {unlisted:,} more with faults.")
        for reason, count in self._left_out.items():
            others = f" and {count - 1:,} more" if count > 1 else ""
            lines.append(f"Skipped {self._first_left_out[reason]}{others}: {reason}")
        if self.missing_attachments:
            lines.append(
                f"Left out {counted(self.missing_attachments, 'attachment')}: not in the export, or over 100 MB."
            )
        return lines + self.remarks

    def skip(self, skip: Skip) -> None:
        self.skipped += 1
        if not skip.is_fault:
            self._left_out[skip.reason] += 1
            self._first_left_out.setdefault(skip.reason, skip.place)
        elif len(self.faults) < MOST_FAULTS_LISTED:
            self.faults.append(f"{skip.place}: {skip.reason}")

    def remark(self, text: str) -> None:
        if text not in self.remarks and len(self.remarks) < MOST_FAULTS_LISTED:
            self.remarks.append(text)
